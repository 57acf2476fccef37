// A rule that is added while running counts, and so do later changes to what it reads.
concept alarm(X) : danger(X).
!main.
+!main <- +smoke(hall); +{danger(X) :- smoke(X)}; !show; +smoke(attic); !show; .abolish(smoke(_)); !show.
+!show <- .setof(X, alarm(X), L); .print(L).
//> [hall]
//> [attic,hall]
//> []
