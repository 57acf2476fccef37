// `.succeed_goal` ends a goal and its subgoals, and its caller goes on.
!go. !helper.
+!go <- !search; .print(found).
+!search <- !look; .print(never).
+!look <- .wait(300); .print(never).
+!helper <- .wait(30); .succeed_goal(search); .print(told).

//> found
//> told
