// When a belief's plan fails with no handler, the goals below it end with no meta-event.
!job.
+!job <- +dust; .print(never).
+dust <- .wait(10); .fail.
^!job[state(S)] <- .print(S).

//> pending
//> executing
//! +dust
