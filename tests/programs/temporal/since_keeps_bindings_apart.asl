temporal begin : start <- lent(a) & lent(b) & next(back(a) & next(back(b))).
temporal watch : since(not back(Book), lent(Book)) <- out(Book).
+out(Book) <- .now(T); .print(T, " ", Book).

//> 1 a
//> 1 b
//> 2 b
