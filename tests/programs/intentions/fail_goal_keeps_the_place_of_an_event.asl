// A goal that is made to fail before it has a plan keeps its place among the events.
!go.
@go[atomic] +!go <- !!job; !!other; .fail_goal(job).
+!job <- .print(never).
+!other <- .print(other).
-!job <- .print(handler).

//> handler
//> other
