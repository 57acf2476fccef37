// A `priority` annotation on a label changes neither the choice of plan nor the order of steps.
!a. !b. !c.
@[priority(1)] +!a <- .print(a1); .print(a2); .print(a3).
@[priority(5)] +!b <- .print(b1); .print(b2); .print(b3).
+!c <- .print(c1); .print(c2).
@[priority(9)] +!c <- .print(other).

//> a1
//> a2
//> b1
//> a3
//> c1
//> b2
//> c2
//> b3
