temporal begin : start <- next(always(hum)).
+hum : .now(3) <- .print(3); .stopMAS.
+hum <- .now(T); .print(T).

//> 1
//> 2
//> 3
