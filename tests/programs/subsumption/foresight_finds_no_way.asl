// If every future has a problem, the first behaviour runs.
mind foresight(solve_m).
problem injury : hurt.
behaviour jump : not hurt <- +hurt; .print(jump).
behaviour dive : not hurt <- +hurt; .print(dive).
//> jump
