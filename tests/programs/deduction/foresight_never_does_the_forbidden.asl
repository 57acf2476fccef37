// A forbidden action is no option, even if it is the only safe one.
mind foresight(solve_m).
mind deduction([jump, dive, climb]) : not down.
problem injury : hurt.
do(jump). ~do(dive). ~do(climb).
+!jump <- +down; +hurt; .print(jump).
+!dive <- +down; .print(dive).
+!climb <- +down; .print(climb).
//> jump
