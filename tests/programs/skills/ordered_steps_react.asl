// Each tick takes the first step whose objective is false, so one that is undone is done again.
skill tea[objective(has(tea))] <- get(water); get(heat); get(tea).
skill get(Thing)[objective(has(Thing))] <- fetch(Thing).
+!fetch(heat) : not spilled <- .print(spill); +spilled; -has(water).
+!fetch(Thing) <- .print(Thing); +has(Thing).
//> water
//> spill
//> water
//> heat
//> tea
