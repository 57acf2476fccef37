// The goals of each branch that loses a race are `dropped`.
!go.
+!go <- (.wait(30)) ||| (!job) ||| (!job); .wait(30); .print(won).
+!job <- .wait(never).
^!job[state(dropped)] <- .print(dropped).

//> dropped
//> dropped
//> won
