// One event wakes every intention that waits for it, and still runs its own plan.
!go.
+!go <- !!waiter(1); !!waiter(2); .wait(30); +green; .wait(30); -green.
+!waiter(N) <- .wait({ +green }); .print(go, N); .wait(not green); .print(stop, N).
+green <- .print(plan).

//> go1
//> go2
//> plan
//> stop1
//> stop2
