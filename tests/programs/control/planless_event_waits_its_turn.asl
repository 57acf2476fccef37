// A belief's event without a plan still holds up its intention until its turn comes.
!go.
+!go <- !!c(1); !!c(2); !!c(3); !!c(4); !!c(5); +mark; .print(after_belief); .wait(30); !!c(1); !!c(2); !!c(3); !!c(4); !!c(5); X = 1; .print(after_unification).
+!c(N) <- .print(N).

//> 1
//> 2
//> 3
//> 4
//> 5
//> after_belief
//> 1
//> 2
//> 3
//> 4
//> 5
//> after_unification
