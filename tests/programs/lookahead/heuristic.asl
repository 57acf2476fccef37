// A heuristic takes the place of the score, and sees the state after the action.
mind lookahead([3]).
at(0).
operator go(N)[value(N)] : at(0) & .member(N, [1, 5, 9]) <- -+at(N).
heuristic _[value(-math.abs(X - 4))] : at(X).
+!go(N) <- .print(N); -+at(N).
//> 5
