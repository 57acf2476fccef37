mind foresight(one).
!move.
+!move <- lift.
