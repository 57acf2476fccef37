// `-b(X)` binds X, and succeeds when nothing matches; `--b` signals in a new intention.
coin(5). coin(10).
!go.
+!go <- -coin(X); .print(X); -note(Y); if (not .ground(Y)) { .print(unbound) }; --coin(10); .print(sooner).
-coin(10) <- .wait(20); .print(later).

//> 5
//> unbound
//> sooner
//> later
