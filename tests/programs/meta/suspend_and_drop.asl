// Suspending, resuming and dropping a goal each raise a meta-event.
!go.
+!go <- !!job; .wait(30); .suspend(job); .wait(30); .resume(job); .wait(30); .drop_intention(job).
+!job <- .wait(never).
^!job[state(S)] <- .print(S).

//> pending
//> executing
//> waiting
//> suspended
//> resumed
//> waiting
//> dropped
//> finished
