// Each cycle takes one event and one step of one intention.
!a. !b.
+!a <- .print(a1); .print(a2); .print(a3).
+!b <- .print(b1); .print(b2); .print(b3).

//> a1
//> a2
//> b1
//> a3
//> b2
//> b3
