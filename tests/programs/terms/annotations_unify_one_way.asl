// The annotations on the left of `=` must be among those on the right.
!go.
+!go <- .eval(A, tea[hot] = tea[hot, sweet]); .eval(B, tea[hot, sweet] = tea[hot]); .print(A, " ", B).

//> true false
