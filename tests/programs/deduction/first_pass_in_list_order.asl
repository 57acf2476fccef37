// Of two prescribed actions the first in the list is done, whatever the order of the rules.
mind deduction([a, b, c]).
do(c). do(b).
+!a <- .print(a); .stopMAS.
+!b <- .print(b); .stopMAS.
+!c <- .print(c); .stopMAS.
//> b
