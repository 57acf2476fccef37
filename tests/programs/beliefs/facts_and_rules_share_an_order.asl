// Facts and rules are tried in one order, which additions change.
pick(1) :- true.
pick(2).
!go.
+!go <- +pick(0); +{ pick(9) :- true }; .assertz({ pick(7) :- true }); .findall(N, pick(N), L); .print(L).

//> [9,0,1,2,7]
