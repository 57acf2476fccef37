// A frame dropped by a last call does not get its failure plan.
!go.
+!go <- !down(2).
+!down(0) <- .fail.
+!down(N) <- !down(N - 1).
-!down(N) <- .print(N); .fail.
-!go <- .print(top).

//> 0
//> top
