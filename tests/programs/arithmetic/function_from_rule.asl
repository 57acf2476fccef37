// `register_function` makes a rule usable inside an expression.
{ register_function("my.square", 1, "square") }
square(X, Y) :- Y = X * X.
!go.
+!go <- X = my.square(3) + 1; .print(X).

//> 10
