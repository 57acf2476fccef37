mind lookahead([2, 2]).
operator serve(X)[value(1)] : order(X) <- -order(X).
+!serve(X) <- .abolish(order(X)); .print(served(X)).
