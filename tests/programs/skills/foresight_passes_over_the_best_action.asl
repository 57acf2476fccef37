// The short cut is worth more, but leads to a problem two ticks on.
mind foresight(solve_f).
problem wet : at(river).
at(home).
road(home, field, 50). road(field, river, 50). road(river, town, 50). road(home, bridge, 10). road(bridge, town, 10).
skill travel[objective(at(town)), value(Worth)] : at(Here) & road(Here, Next, Worth) <- go(Next).
+!go(Next) <- .print(Next); -+at(Next).
//> bridge
//> town
