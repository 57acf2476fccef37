mind lookahead([2]).
operator m::go : not d <- +d.
+!m::go <- .print(go); +d.
//> go
