!main.
+!main <- fill(3); .print(full).
