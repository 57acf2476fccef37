// `z` and `y` have waited longer than `a`, whose rule comes first.
temporal late : last(start) <- sometime(job(a)).
temporal early : start <- sometime(job(x)) & sometime(job(z)) & sometime(job(y)).
temporal exclusive : job(A) & job(B) <- A == B.
+job(J) <- .now(T); .print(T, " ", J).

//> 0 x
//> 1 z
//> 2 y
//> 3 a
