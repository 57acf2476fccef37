// Only the actions in the list are asked about.
mind deduction([a]).
do(b).
+!a <- .print(a); .stopMAS.
+!b <- .print(b); .stopMAS.
//> a
