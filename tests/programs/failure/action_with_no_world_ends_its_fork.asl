// With no world, an action fails before another branch takes a step.
!go.
+!go <- (jump) |&| (.print(1); .print(2)).
-!go[error(E)] <- .print(E).

//> action_failed
