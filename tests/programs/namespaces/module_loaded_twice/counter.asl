value(0).
+!step : value(N) <- -+value(N + 1).
