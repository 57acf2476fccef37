mind foresight(solve_m).
!go_home.
+!go_home <- .wait(taxi); .print(rides).
+!go_home <- .print(walks).
