temporal lunch : start <- (fish | meat) & (red | beer).
+P[source(temporal)] <- .print(P).

//> fish
//> red
