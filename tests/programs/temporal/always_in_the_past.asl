// It holds in the first state, and never again after a gap.
temporal begin : start <- p & next(p) & next(next(next(p))).
temporal watch : always(p) <- unbroken.
+unbroken <- .now(T); .print(T).

//> 0
//> 1
//> 2
