!main.
+!main <- go.
-!main[error(E)] <- .print(E).
