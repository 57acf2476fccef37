// The cost of `borrow` shows in the next state, where no backtracking can reach it.
mind foresight(solve_f).
temporal pay : start <- borrow | save.
temporal debt : borrow <- next(repay).
temporal broke <- not repay.
+borrow <- .print(borrow).
+save <- .print(save).

//> save
