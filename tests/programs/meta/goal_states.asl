// `^!g` plans see a goal's states as it starts, waits and finishes.
!go.
+!go <- !job; .print(after).
+!job <- .print(working); .wait(30); .print(worked).
^!job[state(S)] <- .print(S).

//> pending
//> working
//> executing
//> waiting
//> worked
//> executing
//> after
//> achieved
//> finished
