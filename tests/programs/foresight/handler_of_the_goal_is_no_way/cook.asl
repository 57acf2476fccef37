mind foresight(solve_m).
!dine.
+!dine <- fry.
+!dine <- .print(salad).
-!dine <- .print(hungry).
