// A result bound at the bottom of a recursion reaches the first caller.
!go.
+!go <- !sum(4, 0, S); .print(S); !copy([a, b, c], L); .print(L).
+!sum(0, S, S).
+!sum(N, A, S) <- !sum(N - 1, A + N, S).
+!copy([], []).
+!copy([H | T], [x(H) | R]) <- !copy(T, R).

//> 10
//> [x(a),x(b),x(c)]
