mind foresight(solve_m).
!visit.
+!visit <- go(lobby); !climb.
+!climb <- go(lift).
+!climb <- go(stairs).
