// Behaviours are asked before deduction.
mind deduction([work]).
do(work). fire.
behaviour douse : fire <- -fire; .print(douse).
+!work <- .print(work); .stopMAS.
//> douse
//> work
