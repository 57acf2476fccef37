// Goals nest far deeper than the native stack could.
!go.
+!go <- !depth(50000, D); .print(D).
+!depth(0, 0).
+!depth(N, D) <- !depth(N - 1, E); D = E + 1.

//> 50000
