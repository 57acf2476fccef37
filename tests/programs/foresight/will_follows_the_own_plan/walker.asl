mind foresight(solve_m).
!commute.
+!commute <- if (.will(wet)) { .print("takes an umbrella"); take }; walk; if (wet) { .print(wet) } else { .print(dry) }.
