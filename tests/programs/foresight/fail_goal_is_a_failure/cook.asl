mind foresight(solve_m).
!dine.
+!dine <- +smoke; .wait(500); .print(fried).
+!dine <- .print(salad).
+smoke <- .fail_goal(dine).
