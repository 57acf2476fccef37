mind foresight(solve_m).
problem soaked : wet.
!commute.
+!commute <- if (.will(wet)) { .print("takes an umbrella"); take }; walk; .print(arrives).
