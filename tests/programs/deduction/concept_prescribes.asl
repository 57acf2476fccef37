// `do` may be a concept.
mind deduction([a, b]).
wet.
concept do(b) : wet.
+!a <- .print(a); .stopMAS.
+!b <- .print(b); .stopMAS.
//> b
