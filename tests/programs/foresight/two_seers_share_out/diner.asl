mind foresight(solve_m).
!eat.
+!eat : .member(Food, [cake, bread]) <- .my_name(Me); if (Me == diner1) { .wait(200) }; take(Food); .wait(over); .print(Food).
