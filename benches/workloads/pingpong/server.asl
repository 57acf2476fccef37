square(X, Y) :- Y = X * X.
