// A goal that is made to fail before it has a plan is not `executing` while its failure plan runs.
!go.
+!go <- !!outer; .print(a); .fail_goal(inner); .print(b).
+!outer <- !inner; .print(after).
+!inner <- .print(never).
-!inner <- .print(handler).
^!inner[state(S)] <- .print(S).

//> a
//> pending
//> b
//> failed
//> handler
//> after
//> achieved
//> finished
