// All that a traveller knows of the town at the start.
param n(10).

step(1, 0). step(-1, 0). step(0, 1). step(0, -1).
next(X, Y, X + DX, Y + DY) :- n(N) & step(DX, DY) & X + DX >= 0 & X + DX < N & Y + DY >= 0 & Y + DY < N.
