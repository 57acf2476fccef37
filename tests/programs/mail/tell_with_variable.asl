// A belief with a free variable can be told.
!go.
+!go <- .send(self, tell, likes(X)); .wait(30); .eval(T, likes(tea)); .print(T).

//> true
