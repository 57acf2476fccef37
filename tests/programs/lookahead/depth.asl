// A second level finds the prize behind a poor first step.
mind lookahead([2, 2]).
operator snack[value(3)] : not done & not dug <- +done.
operator dig[value(-1)] : not done & not dug <- +dug.
operator loot[value(10)] : dug & not done <- +done.
+!snack <- .print(snack); +done.
+!dig <- .print(dig); +dug.
+!loot <- .print(loot); +done.
//> dig
//> loot
