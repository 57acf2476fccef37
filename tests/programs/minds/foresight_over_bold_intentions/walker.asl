mind foresight(solve_m).
problem chill : soaked.

mind intentions[boldness(3), price(1)].
intention at(shore).
+!at(shore) <- ford; walk.
+!at(shore) <- bridge; walk.
