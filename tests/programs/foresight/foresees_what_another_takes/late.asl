mind foresight(solve_m).
!eat.
+!eat <- walk; take(cake); .print(cake).
+!eat <- walk; take(bread); .print("cake is gone, so bread").
