// Bindings made in a loop are lost after it, and those made in `if` are kept.
!go.
+!go <- for (.range(_, 1, 2)) { Y = 1 }; +once; while (once) { W = 1; -once }; if (V = 2) { Z = 1 };
    .eval(A, .ground(Y)); .eval(B, .ground(W)); .print(A, " ", B, " ", V, " ", Z).

//> false false 2 1
