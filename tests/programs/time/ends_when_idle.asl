// The clock jumps over a long wait, and the run ends when nothing is left.
!go.
+!go <- T = system.time; .wait(86400000); .print((system.time - T) div 1000).

//> 86400
