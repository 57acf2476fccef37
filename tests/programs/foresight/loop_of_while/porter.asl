mind foresight(solve_m).
!leave.
+!leave <- while (not open) { push }; .print(pushed).
+!leave <- while (not open) { pull }; .print(pulled).
