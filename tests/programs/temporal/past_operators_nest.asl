temporal begin : start <- p(1) & next(p(2)).
temporal echo : last(last(p(X))) <- q(X).
temporal pair : last(p(X) & last(p(Y))) <- r(Y, X).
+q(X) <- .now(T); .print(T, " ", X).
+r(Y, X) <- .now(T); .print(T, " ", Y, " then ", X).

//> 2 1
//> 2 1 then 2
//> 3 2
