// `.wait` on an event goes on when it comes, with its bindings.
!go. !ring.
+!go <- .wait({ +bell(N) }); .print(heard, N); .wait({ -bell(_) }); .print(quiet); .wait({ +!leave }); .print(left).
+!ring <- .wait(30); +bell(2); .wait(30); -bell(2); .wait(30); !leave.
+!leave.

//> heard2
//> quiet
//> left
