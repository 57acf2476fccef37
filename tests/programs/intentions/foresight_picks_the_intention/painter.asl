mind foresight(solve_m).
problem spoilt : footprints.
intention painted[rating(2)].
intention fetched[rating(1)].
+!painted <- paint.
+!fetched <- fetch.
