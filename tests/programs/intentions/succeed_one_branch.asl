// `.succeed_goal` on one branch of a fork leaves the join waiting for the other.
!go. !helper.
+!go <- !dig(1) |&| !dig(2); .print(joined).
+!dig(N) <- .wait(100); .print(N).
+!helper <- .wait(20); .succeed_goal(dig(1)); .print(told).

//> told
//> 2
//> joined
