mind lookahead([1]).
operator go : not d.
+!go <- .print(go); +d.
