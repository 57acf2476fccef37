mind foresight(solve_m).
!cross.
+!cross <- cross.
+!cross <- idle; !cross.
