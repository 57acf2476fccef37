// With nothing prescribed, the first action that is not forbidden is done.
mind deduction([a, b, c]).
wet.
~do(a) :- wet.
~do(b) :- not wet.
+!a <- .print(a); .stopMAS.
+!b <- .print(b); .stopMAS.
+!c <- .print(c); .stopMAS.
//> b
