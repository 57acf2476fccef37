mind foresight(solve_m).
!leave.
+!leave <- while (not open) { !shove }; .print(pushed).
+!leave <- while (not open) { pull }; .print(pulled).
+!shove <- push.
