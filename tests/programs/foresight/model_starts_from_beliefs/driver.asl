mind foresight(solve_m)[model("guess.world"), goals([travel])].
!day.
+!day <- !travel; !travel.
+!travel <- drive.
+!travel <- walk.
