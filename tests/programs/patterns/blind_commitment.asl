// `bc` does not fail when no plan applies, or when a plan leaves its goal unachieved.
tries(0).
!go.
+!go <- !lit; -tries(_); !lit; .print(end).
{ begin bc(lit) }
+!lit : tries(N) <- .print(N); -+tries(N + 1); !strike(N).
{ end }
+!strike(2) <- +lit.
+!strike(_).

//> 0
//> end
