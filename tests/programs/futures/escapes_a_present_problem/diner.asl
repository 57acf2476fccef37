mind foresight(solve_m).
problem starving : hungry.
!dine.
+!dine <- eat; .print(fed).
