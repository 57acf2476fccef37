!main.
+!main <- lift(piano); .print(done).
