// An upper layer calls a behaviour as a goal, and the behaviour's condition is the context.
mind layers([low, high])[vertical].
behaviour step(Way)[layer(low)] : .ground(Way) & not wall(Way) <- .print(Way).
wall(west).
intention home[layer(high)].
+!home <- !step(north); !step(west).
-!home <- !step(east); +home.
//> north
//> east
