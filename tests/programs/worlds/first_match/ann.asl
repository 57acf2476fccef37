!main.
+!main <- go(9); go(1); go(0).
-!main[error(E)] <- .print(E).
