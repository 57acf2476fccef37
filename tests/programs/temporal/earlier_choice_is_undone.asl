// `;` is `&` between whole formulas.
temporal lunch : start <- fish | meat; red | beer.
temporal taste : fish <- not red & not beer.
+P[source(temporal)] <- .print(P).

//> meat
//> red
