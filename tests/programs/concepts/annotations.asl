// A change of annotations alone reaches a concept that reads them.
concept trusted(X) : claim(X)[source(judge)].
concept sure(X, P) : claim(X)[odds(P)] & P > 0.5.
!main.
+!main <- +claim(a); !show; +claim(a)[source(judge), odds(0.9)]; !show; -claim(a)[source(judge)]; !show.
+!show <- .findall(X, trusted(X), L); .findall(P, sure(_, P), Ps); .print(L, Ps).
//> [][]
//> [a][0.9]
//> [][0.9]
