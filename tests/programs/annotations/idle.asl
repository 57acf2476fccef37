// A plan marked `idle` is scheduled like any other.
!rest. !work.
@[idle] +!rest <- .print(r1); .print(r2).
+!work <- .print(w1); .print(w2); .print(w3).

//> r1
//> r2
//> w1
//> w2
//> w3
