// `-` and `-+` leave a belief from another source alone.
tip(1)[source(bob)].
!go.
+!go <- -tip(1); -+tip(2); !show; -tip(1)[source(bob)]; !show.
+!show <- .findall(N, tip(N), L); .print(L).

//> [2,1]
//> [2]
