mind lookahead([2, 2]).
operator push[value(1)] : not open(_) <- +open(1).
+open(N) <- .print("open after ", N).
