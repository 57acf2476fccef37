// A plan's head is the left side of a unification, and a fact is the right.
has(tea[hot]).
!go.
+!go <- !pour(tea[hot, sweet]); .eval(A, has(tea[hot, sweet])); .eval(B, has(tea)); .print(A, " ", B).
+!pour(tea[hot]) <- .print(matched).

//> matched
//> false true
