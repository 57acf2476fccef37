capability sing.
commit do(2, sing).
commit refrain(do(2, sing)).
+!sing <- .print(la).
+declined(_, refrain(_)) <- .print("too late").

//> too late
//> la
