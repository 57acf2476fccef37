// Only by declining the first can it stay out of debt.
mind foresight(solve_m).
problem overdrawn : coins(N) & N < 0.
coins(3).
capability pay(_).
commit do(2, pay(5)).
commit do(4, pay(2)).
+!pay(Price) : coins(N) <- -+coins(N - Price); .print("paid ", Price).
+declined(_, Action) <- .print("declined ", Action).

//> declined do(2,pay(5))
//> paid 2
