mind foresight(one).
!race.
+!race <- cross; fly.
