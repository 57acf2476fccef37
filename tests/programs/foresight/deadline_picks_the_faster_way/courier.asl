mind foresight(solve_m)[deadline(3)].
!deliver.
+!deliver <- walk; .print(walked).
+!deliver <- ride; .print(rode).
