// What the world and the collector both know: the grid, and that each colour belongs in one corner.
param n(9).
param balls(1).

step(1, 0). step(-1, 0). step(0, 1). step(0, -1).
next(X, Y, X + DX, Y + DY) :- n(N) & step(DX, DY) & X + DX >= 0 & X + DX < N & Y + DY >= 0 & Y + DY < N.

corner(red, 0, 0).
corner(blue, N - 1, 0) :- n(N).
corner(yellow, 0, N - 1) :- n(N).
corner(green, N - 1, N - 1) :- n(N).
