coins(1).
measure wealth(C) : coins(C).
!main.
+!main <- -+coins(7); die.
