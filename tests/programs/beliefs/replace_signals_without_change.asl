// `-+` raises both events even when the belief stays the same.
!go.
+!go <- +gear(1); -+gear(1).
+gear(N) <- .print(added, N).
-gear(N) <- .print(removed, N).

//> added1
//> removed1
//> added1
