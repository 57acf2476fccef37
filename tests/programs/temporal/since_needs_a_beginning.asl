// `open` is in state 2 and `shut` in state 4.
temporal begin : start <- next(next(open & next(next(shut)))).
temporal watch : since(not shut, open) <- draught.
+draught <- .now(T); .print(T).

//> 3
//> 4
