temporal thirst : start <- table & (tea | water) & water.
+P[source(temporal)] <- .print(P).

//> table
//> water
