mind foresight(solve_m).
!ride.
+!ride <- .wait(bus); .print(boards).
