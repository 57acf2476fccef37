// A level considers only the operators that it lists.
mind lookahead([2, level(2, [snack, dig])]).
operator snack[value(3)] : not done & not dug <- +done.
operator dig[value(-1)] : not done & not dug <- +dug.
operator loot[value(10)] : dug & not done <- +done.
+!snack <- .print(snack); +done.
//> snack
