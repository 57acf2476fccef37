!main.
+!main <- spill.
-!main <- look.
