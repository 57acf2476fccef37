// What follows from a hidden belief is hidden too, and hiding raises no event.
mind layers([reflex, thought]).
smoke.
concept fire : smoke.
danger :- smoke.
suppress smoke[layer(reflex)].
behaviour flee[layer(reflex)] : (fire | danger) & not done <- .print(flee); +done.
behaviour look[layer(thought)] : fire & danger & not done <- .print(look); +done.
-smoke <- .print("no smoke").
-fire <- .print("no fire").
//> look
