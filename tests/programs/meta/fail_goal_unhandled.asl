// When `.fail_goal` finds no handler, the goals below end with no meta-event.
!go. !outer.
+!go <- .wait(30); .fail_goal(inner).
+!outer <- !inner; .print(after).
+!inner <- .wait(never).
^!inner[state(S)] <- .print("inner ", S).
^!outer[state(S)] <- .print("outer ", S).

//> outer pending
//> outer executing
//> inner pending
//> inner executing
//> inner waiting
//> inner failed
//> inner finished
