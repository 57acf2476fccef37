// Recursion with no base of its own: the start picks the instance.
on(c, b). on(b, a). wanted(a).
skill make_clear(Block)[start(wanted(Block) | on(Block, _)), objective(not on(_, Block))] : on(Top, Block) <- make_clear(Top); lift(Top).
+!lift(Block) <- .print(Block); -on(Block, _).
//> c
//> b
