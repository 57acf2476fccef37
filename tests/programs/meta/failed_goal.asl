// A goal that fails signals so to its `^!` plan.
!go.
+!go <- !job; .wait(30); .print(after).
+!job <- .fail.
-!job <- .print(handler).
^!job[state(S)] <- .print(S).

//> pending
//> executing
//> failed
//> executing
//> handler
//> achieved
//> finished
//> after
