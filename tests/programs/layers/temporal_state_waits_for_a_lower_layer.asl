// The temporal layer is first, so it gets its next state in tick 1, although a later layer is in a `.wait`.
temporal t : start <- next(q).
+q <- .now(T); .print(T).
intention rested.
+!rested <- .wait(300); +rested.
//> 1
