// An expression with an unbound variable stays a term until the variable is bound.
!go.
+!go <- X = Y + 1; .print(X); Y = 2; .print(X).

//> (Y+1)
//> 3
