!top. !boss.
+!top <- !job; rest; .print(end).
+!job <- work; .print(wrong).
+!boss <- .wait(10); .succeed_goal(job).
