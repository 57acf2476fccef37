// A concept follows what its rules read, also when they are recursive.
parent(ann, bo).
above(X, Y) :- parent(X, Y).
above(X, Z) :- parent(X, Y) & above(Y, Z).
concept heir(X) : above(ann, X) & not disowned(X).
!main.
+!main <- +parent(bo, cy); !show; +disowned(bo); !show; -parent(ann, bo); !show.
+!show <- .setof(X, heir(X), L); .print(L).
//> [bo,cy]
//> [cy]
//> []
