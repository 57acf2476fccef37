mind foresight(solve_m).
!dine.
+!dine <- ?dish(Dish); .print(Dish).
@[cost(2)] +?dish(roast).
@[cost(1)] +?dish(soup).
