// The first declaration that holds counts, and may bind the list.
chores([sweep]).
mind deduction([sleep]) : night.
mind deduction(Chores) : chores(Chores).
+!sweep <- .print(sweep); +night.
+!sleep <- .print(sleep); .stopMAS.
//> sweep
//> sleep
