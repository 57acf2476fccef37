lit.
!main.
+!main <- +own; !show; off; !show.
+!show <- .setof(S, lit[source(S)], Lit); .setof(S, own[source(S)], Own); .print(Lit, Own).
