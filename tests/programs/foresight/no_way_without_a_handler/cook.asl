mind foresight(solve_m).
!dine.
+!dine <- chop; fry.
+!dine <- chop; boil.
