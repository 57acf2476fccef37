mind foresight(solve_m).
problem low(Fuel) : fuel(Fuel) & Fuel < 2.
!trip.
+!trip <- drive; drive; refuel; drive.
-!trip[error(future_issue(Issue))] <- .print(Issue).
