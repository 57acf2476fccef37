mind foresight(solve_m)[model("guess.world")].
!climb.
+!climb <- go(lift).
+!climb <- go(stairs).
-!climb[error(Error)] <- .print(Error).
