mind lookahead([2]).
operator move(a) : not m <- +m.
+!move(b) <- .print(special); move(b).
+m <- .print(moved).
