// `-+` removes only the first matching belief.
score(1). score(2).
!go.
+!go <- -+score(9); .findall(N, score(N), L); .print(L).

//> [9,2]
