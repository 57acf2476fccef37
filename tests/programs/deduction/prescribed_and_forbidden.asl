// The first pass does not ask what is forbidden.
mind deduction([a, b]).
do(b). ~do(b).
+!a <- .print(a); .stopMAS.
+!b <- .print(b); .stopMAS.
//> b
