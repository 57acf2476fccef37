// An atomic plan keeps other intentions out while it waits.
!a. !b.
@[atomic] +!a <- .print(a1); .wait(50); .print(a2).
+!b <- .print(b1).

//> a1
//> a2
//> b1
