// A failure in a loop's body fails the whole plan.
!go.
+!go <- for (.range(I, 1, 5)) { .print(I); I < 2 }; .print(never).
-!go[error(E)] <- .print(E).

//> 1
//> 2
//> constraint_failed
