// A message that no plan understands fails its `kqml_received` goal.
!go.
+!go <- .send(self, shout, hey); .wait(30); .print(alive).
-!kqml_received(_, P, _, _)[error(E)] <- .print(P, " ", E).

//> shout no_applicable
//> alive
