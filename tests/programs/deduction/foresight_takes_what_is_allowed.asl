// Foresight passes over a prescribed action for one that is not forbidden.
mind foresight(solve_m).
mind deduction([jump, dive, climb]) : not down.
problem injury : hurt.
do(jump). ~do(dive).
+!jump <- +down; +hurt; .print(jump).
+!dive <- +down; .print(dive).
+!climb <- +down; .print(climb).
//> climb
