n(4).
+!count : n(N) <- .print(N).
