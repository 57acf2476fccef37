mind foresight(solve_m)[goals([bet])].
!play.
+!play <- .set_random_seed(7); !bet.
+!bet <- .random(_); .fail.
+!bet <- .random(X); .print(math.floor(X * 1000)).
