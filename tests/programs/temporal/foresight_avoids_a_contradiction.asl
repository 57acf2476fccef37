// The cost of `borrow` shows two states later, where no backtracking can reach it.
mind foresight(solve_f).
temporal pay : start <- borrow | save.
temporal debt : borrow <- next(next(repay)).
temporal broke <- not repay.
+borrow <- .print(borrow).
+save <- .print(save).

//> save
