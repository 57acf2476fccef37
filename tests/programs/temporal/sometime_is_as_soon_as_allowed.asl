temporal begin : start <- sometime(a) & sometime(b) & busy & next(busy).
temporal hold_back : busy <- not b.
+a <- .now(T); .print(T, " a").
+b <- .now(T); .print(T, " b").

//> 0 a
//> 2 b
