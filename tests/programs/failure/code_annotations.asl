// A failure names the step that failed and its line.
!go.
+!go <- X = 3;
    .member(X, [1, 2]).
-!go[code(C), code_line(L), error(E)] <- .print(C, " ", L, " ", E).

//> .member(3,[1,2]) 4 ia_failed
