// What follows a join sees only the bindings of the last branch to end.
!go.
+!go <- (X = 1) |&| (.wait(20); Y = 2); .eval(A, .ground(X)); .eval(B, .ground(Y)); .print(A, " ", B).

//> false true
