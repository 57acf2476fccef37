mind foresight(solve_m)[goals([river, hill])].
!hike.
+!hike <- !river; !hill.
+!river <- .print("takes the ford"); near(ford); enter(ford).
+!river <- .print("avoids the ford").
+!hill <- .print("takes the pass"); near(pass); enter(pass).
+!hill <- .print("avoids the pass").
