sun.
+rain(R)[source(S), today] <- .print(R, " from ", S).
-rain(R) <- .print("no more ", R).
+!report <- .findall(S, sun[source(S)], L); .print(L); ?wind[source(W)]; .print(W); .stopMAS.
