// A variable under `not` is still free in the body, as in a plan.
item(cup).
behaviour take : not held(X) <- ?item(X); +held(X); .print(X).
//> cup
