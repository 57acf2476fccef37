!main.
+!main <- .print(born).
