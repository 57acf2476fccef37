mind foresight(solve_m).
problem soaked : wet.
intention across.
+!across <- skate.
+!across <- walk.
