// Inference goes on in imagined states: two cables light the lamp.
mind lookahead([9, 9]).
gap(plant, a). gap(a, b). gap(plant, c). gap(c, d). cable(b, lamp).
concept live(plant).
concept live(Y) : live(X) & cable(X, Y).
concept lit[reward(10)] : live(lamp).
operator lay(X, Y)[value(-1)] : live(X) & gap(X, Y) & not lit <- -gap(X, Y); +cable(X, Y).
+!lay(X, Y) <- .print(X, " to ", Y); -gap(X, Y); +cable(X, Y).
//> plant to a
//> a to b
