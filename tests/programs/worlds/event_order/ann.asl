!main.
+!main <- light.
