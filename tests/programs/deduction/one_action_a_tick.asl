// It chooses once in each tick, even without a world.
mind deduction([beat]).
+!beat <- .now(T); .print(T); if (T == 2) { .stopMAS }.
//> 0
//> 1
//> 2
