// `once` leaves out the present, and remembers each binding.
temporal begin : start <- met(ann) & next(met(bo)) & next(next(next(finish))).
temporal recall : once(met(Who)) & not once(knows(Who)) <- knows(Who).
+knows(Who) <- .now(T); .print(T, " ", Who).

//> 1 ann
//> 2 bo
