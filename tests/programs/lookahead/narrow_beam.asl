// Only the best first step is searched further, so the prize is missed.
mind lookahead([1, 2]).
operator snack[value(3)] : not done & not dug <- +done.
operator dig[value(-1)] : not done & not dug <- +dug.
operator loot[value(10)] : dug & not done <- +done.
+!snack <- .print(snack); +done.
//> snack
