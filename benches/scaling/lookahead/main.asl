param size(2000).
mind lookahead([3, 3, 3]) : at(_).
concept progress[reward(Place)] : at(Place).
operator walk(To) : at(From) & (road(From, To) | road(To, From)) <- -+at(To).
!start.

+!start : size(N) <- for (.range(I, 1, N)) { +road(I - 1, I) }; +at(0).
+!walk(To) : size(To) <- .print(done); .stopMAS.
+!walk(To) <- -+at(To).
