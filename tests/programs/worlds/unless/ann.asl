!main.
+!main <- dig.
-!main[error(E)] <- .print(E).
