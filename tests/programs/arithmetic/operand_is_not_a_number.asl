// Arithmetic on an atom gives NaN, with a warning, and the plan goes on.
!go.
+!go <- X = tea; Y = X + 1; .print(Y).

//> NaN
//! number
