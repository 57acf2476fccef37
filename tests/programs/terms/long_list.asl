// A list's length has no effect on what can be done with it.
sum([], 0).
sum([H | T], S) :- sum(T, R) & S = R + H.
!go.
+!go <- .findall(N, .range(N, 1, 20000), L); .print(.length(L)); ?sum(L, S); .print(S).

//> 20000
//> 200010000
