!main.
+!main <- open.
