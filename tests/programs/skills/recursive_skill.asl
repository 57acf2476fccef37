// A skill may call itself on other arguments.
on(c, b). on(b, a).
skill want[objective(clear(a))] <- make_clear(a).
skill make_clear(Block)[objective(clear(Block))] : on(Top, Block) <- make_clear(Top); lift(Top).
clear(Block) :- not on(_, Block).
+!lift(Block) <- .print(Block); -on(Block, _).
//> c
//> b
