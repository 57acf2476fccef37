// Mail to oneself is read in the next cycle.
!go.
+!go <- .send(self, tell, note(1)); ?note(N); .print(N).
//> 1
