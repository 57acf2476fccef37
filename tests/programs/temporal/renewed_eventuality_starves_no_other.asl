temporal begin : start <- always(sometime(job(a))) & always(sometime(job(b))) & always(sometime(job(c))).
temporal exclusive : job(A) & job(B) <- A == B.
+job(_) : .now(6) <- .stopMAS.
+job(J) <- .print(J).

//> a
//> b
//> c
//> a
//> b
//> c
