!main.
+!main <- .my_name(Me); lift(Me).
-!main[error(E)] <- .print(E).
