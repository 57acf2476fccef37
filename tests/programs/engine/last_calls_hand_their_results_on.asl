// A last call may pass its caller's variables on in the same order, in another, or not at all.
!go.
+!go <- !sum(4, 0, S); !swap(3, A, B); !fix(2, C); .print(S, " ", A, " ", B, " ", C).

+!sum(0, Sum, Sum).
+!sum(N, SoFar, Sum) <- !sum(N - 1, SoFar + N, Sum).
+!swap(0, left, right).
+!swap(N, X, Y) <- !swap(N - 1, Y, X).
+!fix(0, inner).
+!fix(N, N) <- !fix(N - 1, _).

//> 10 right left 2
