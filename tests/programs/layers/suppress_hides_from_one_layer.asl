// The reflex misses only the instance that is suppressed, and the other layer sees it.
mind layers([reflex, thought]).
thing(cat). thing(wasp).
suppress thing(X)[layer(reflex)] : pet(X).
pet(cat).
behaviour swat(X)[layer(reflex)] : thing(X) <- .print("swat ", X); -thing(X).
behaviour stroke(X)[layer(thought)] : thing(X) <- .print("stroke ", X); -thing(X).
//> swat wasp
//> stroke cat
