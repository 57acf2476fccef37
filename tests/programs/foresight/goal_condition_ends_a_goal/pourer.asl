mind foresight(one).
!work.
+!work <- !fill; .print(full).
+!fill <: level(3) <- !pour.
+!pour <- pour; !pour.
