// A goal may be in a namespace.
intention farm::fed.
+!farm::fed <- .print(eating); +farm::fed.
//> eating
