// A plan that ends short of its goal runs once a tick, and the lower rated wait for it.
cups(0).
intention cups(3)[rating(2)].
intention rested[rating(1)].
+!cups(_) : cups(N) <- .now(T); .print(pour, T); -+cups(N + 1).
+!rested <- .print(rest); +rested.
//> pour0
//> pour1
//> pour2
//> rest
