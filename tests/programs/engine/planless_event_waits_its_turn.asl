// Adding a belief that has no plan still waits behind the events already queued.
!go. !count(1). !count(2). !count(3).
+!go <- +noted; .print(noted).
+!count(N) <- .print(N).
//> 1
//> 2
//> 3
//> noted
