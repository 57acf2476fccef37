// Backtracking rules solve six queens.
take(X, [X | T], T).
take(X, [H | T], [H | R]) :- take(X, T, R).
safe(_, [], _).
safe(Q, [P | Ps], D) :- math.abs(Q - P) \== D & safe(Q, Ps, D + 1).
place([], Qs, Qs).
place(Free, Done, Qs) :- take(Q, Free, Rest) & safe(Q, Done, 1) & place(Rest, [Q | Done], Qs).
!go.
+!go <- .findall(N, .range(N, 1, 6), Rows); .findall(Qs, place(Rows, [], Qs), All); .print(All).

//> [[5,3,1,6,4,2],[4,1,5,2,6,3],[3,6,2,5,1,4],[2,4,6,1,3,5]]
