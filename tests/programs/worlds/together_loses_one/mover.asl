!main.
+!main <- carry.
-!main[error(E)] <- .print(E).
