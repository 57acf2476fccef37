// `start` holds only in the first state, and each `next` is one tick.
temporal begin : start <- a & next(b) & next(next(c)).
+P[source(temporal)] <- .now(T); .print(T, " ", P).

//> 0 a
//> 1 b
//> 2 c
