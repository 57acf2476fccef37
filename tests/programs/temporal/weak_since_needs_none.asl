// `shut` is in states 1 and 5, and `open` in state 3.
temporal begin : start <- next(shut & next(next(open & next(next(shut))))).
temporal watch : weak_since(not shut, open) <- draught.
+draught <- .now(T); .print(T).

//> 0
//> 1
//> 4
//> 5
