// The knower may be a variable.
knows(bo, whether(ripe(fig))). knows(cy, that(ripe(fig))). knows(di, whether(ripe(plum))).
!main.
+!main <- .setof(Who, .knows(Who, whether(ripe(fig))) & Who \== fig, L); .print(L).
//> [bo,cy,who_knows]
