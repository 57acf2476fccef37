// Search takes time only at a declared price: here two nodes of 500 ms.
mind lookahead([2])[price(500)].
operator run[value(1)] : not done <- +done.
operator walk : not done <- +done.
+!run <- .time(_, _, Seconds); .print(Seconds); +done.
//> 1
