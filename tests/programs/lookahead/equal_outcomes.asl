// Two equal outcomes
mind lookahead([2]).
side(1). side(2). side(3). side(4).
operator roll[chance(0.25), value(8)] : not d & side(S) <- +d.
operator keep[value(5)] : not d <- +d.
+!roll <- .print(roll); +d.
+!keep <- .print(keep); +d.
//> roll
