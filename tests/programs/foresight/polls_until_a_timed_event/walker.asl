mind foresight(solve_m).
!cross.
+!cross : green <- .print(green).
+!cross <- .wait(100); !cross.
