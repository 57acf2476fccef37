!go.
+!go <- .print(started).
