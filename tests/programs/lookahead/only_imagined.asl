//! only imagined, so this does nothing
// Effects leave no belief, event, message or output behind.
mind lookahead([2, 2]).
concept glad : gift.
operator wish : not done <- +gift; .print(imagined); .send(self, tell, letter); +done.
+!wish <- +done; .wait(10); .print(.count(gift | glad | letter)).
+gift <- .print(gift).
+glad <- .print(glad).
//> 0
