mind foresight(solve_m).
!work.
+!work <- !deliver[hard_deadline(450)].
+!deliver <- walk; .print(walked).
+!deliver <- ride; .print(rode).
