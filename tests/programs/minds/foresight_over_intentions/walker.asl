mind foresight(solve_m).
problem chill : soaked.

intention at(river)[motive(at(bank)), rating(2)].
intention at(span)[motive(at(bank)), rating(1)].
intention at(shore).
+!at(river) <- ford.
+!at(span) <- bridge.
+!at(shore) : not at(bank) <- walk.
