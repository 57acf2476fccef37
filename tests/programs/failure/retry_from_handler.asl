// A handler can try its goal again.
tries(0).
!go.
+!go <- !start; .print(running).
+!start : tries(N) <- -+tries(N + 1); N >= 2.
-!start <- .print(again); !start.

//> again
//> again
//> running
