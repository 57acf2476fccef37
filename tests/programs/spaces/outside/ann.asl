!main.
+!main <- jump.
-!main[error(E)] <- .print(E).
