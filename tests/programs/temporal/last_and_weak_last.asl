// They differ only in the first state.
temporal begin : start <- next(p).
temporal one : last(p) <- strong.
temporal other : weak_last(p) <- weak.
+strong <- .now(T); .print(T, " strong").
+weak <- .now(T); .print(T, " weak").

//> 0 weak
//> 2 strong
//> 2 weak
