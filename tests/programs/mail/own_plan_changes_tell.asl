// With any `kqml_received` plan, a `tell` with a free variable is not stored.
!go.
+!go <- .send(self, tell, likes(X)); .wait(30); .eval(T, likes(tea)); .print(T).
+!kqml_received(_, shout, _, _).
-!kqml_received(_, P, _, _) <- .print(refused, " ", P).

//> refused tell
//> false
