// A test goal with no answer, or whose plan fails, fails the goal that asked.
!go.
+!go <- !ask(1); !ask(2).
+!ask(1) <- ?unknown.
+!ask(2) <- ?broken.
+?broken <- .fail.
-!ask(N)[error(E)] <- .print(N, " ", E).

//> 1 test_goal_failed
//> 2 ia_failed
