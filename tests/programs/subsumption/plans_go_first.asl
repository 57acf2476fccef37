// Plans finish reacting before a behaviour is chosen.
!dress.
+!dress <- +shirt; +shoes.
behaviour leave : shirt & not left <- +left; if (shoes) { .print(shod) } else { .print(barefoot) }.
//> shod
