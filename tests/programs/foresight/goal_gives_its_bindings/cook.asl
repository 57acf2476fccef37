mind foresight(solve_m).
!dine.
+!dine <- !guests(N); N > 2; .print(N).
+!guests(N) : .range(N, 1, 5).
