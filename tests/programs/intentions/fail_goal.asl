// `.fail_goal` fails a subgoal of another intention.
!go. !helper.
+!go <- !search; .print(after).
+!search <- .wait(300); .print(never).
-!search <- .print(inner).
-!go <- .print(outer).
+!helper <- .wait(30); .fail_goal(search); .print(told).

//> told
//> inner
//> after
