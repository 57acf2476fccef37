mind foresight(solve_m)[goals([dine])].
!day.
+!day <- !dine; !bake.
+!dine <- .print("tries to fry"); .fail.
+!dine <- .print(salad).
+!bake <- .print("tries to bake"); .fail.
+!bake <- .print(buys).
-!bake <- .print(burnt).
