mind foresight(solve_m).
!bread.
+!bread <- knead; .print(baked).
+!bread <- .print(bought).
