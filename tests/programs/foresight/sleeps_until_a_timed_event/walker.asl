mind foresight(one).
!cross.
+!cross <- .wait(green); .print(green).
