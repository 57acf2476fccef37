!go.
+!go <- !down(2).
-!go <- .stopMAS.
+!down(0) <- .fail.
+!down(N) <- !down(N - 1).
-!down(N) <- .print(N); .fail.
