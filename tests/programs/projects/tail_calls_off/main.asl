!go.
+!go <- !down(3); .stopMAS.
+!down(0) <- .intention(_, _, Stack, current); .length(Stack, N); .print(N).
+!down(N) <- !down(N - 1).
