// A `kqml_received` plan added at run time takes mail that is already waiting.
!go.
@[atomic] +!go <- .send(self, tell, note(1)); .send(self, achieve, chore); .wait(30);
    .add_plan({ +!kqml_received(_, P, C, _) <- .print(taken, " ", P) }, self, begin).
+note(N) <- .print(stored, N).
+!chore <- .print(chore).

//> stored1
//> chore
