// Foresight takes an inhibited behaviour if the first leads to a problem.
mind foresight(solve_m).
problem injury : hurt.
behaviour jump : not down <- +down; +hurt; .print(jump).
behaviour climb : not down <- +down; .print(climb).
//> climb
