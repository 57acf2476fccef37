// An expression in a step is worked out before the subskill is matched.
at(0).
skill top[objective(at(3))] <- reach(3).
skill reach(N)[objective(at(M) & M >= N)] : N > 0 <- reach(N - 1); step(N).
+!step(N) <- .print(N); -+at(N).
//> 1
//> 2
//> 3
