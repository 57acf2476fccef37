// Failure unwinds to the nearest goal with a handler, and the caller of that goal goes on.
!go.
+!go <- !a(7); .print(resumed).
+!a(_) <- !b; .print(never).
+!b <- !c; .print(never).
+!c <- .fail(why(flat)).
-!a(N)[why(W)] : N > 9 <- .print(never).
-!a(N)[why(W)] <- .print(N, W).

//> 7flat
//> resumed
