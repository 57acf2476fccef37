mind foresight(solve_m).
+!dine <- .print(fries); .fail.
+!dine <- .print(salad).
