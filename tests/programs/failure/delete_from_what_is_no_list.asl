// Programs match on the kind of error, which is Jason's.
!m.
+!m <- .delete(tea, 1, _).
-!m[error(E)] <- .print(E).

//> internal_action
