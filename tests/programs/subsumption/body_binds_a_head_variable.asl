// A variable that the condition leaves unbound is free in the body.
item(cup).
behaviour take(X) : not done <- +done; ?item(X); .print(X).
//> cup
