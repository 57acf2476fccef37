// A theory of what to do. It names no cell, so it fits any room.
mind deduction([suck, forward, turn]) : style(deduction).

// The first pass: what the robot must do.
do(suck) :- dirt.
do(forward) :- facing(Way) & worn(Way, 0).

// The second pass: what it must not. Nothing forbids `turn`, so that is what is left.
~do(suck) :- not dirt.
~do(forward) :- facing(Way) & not open(Way).
~do(forward) :- facing(Way) & worn(Way, Ahead) & worn(_, Elsewhere) & Elsewhere < Ahead.

// Always going to a least visited neighbour brings the robot to every cell in the end.
worn(Way, Times) :- beside(Way, X, Y) & visits(X, Y, Times).
worn(Way, 0) :- beside(Way, X, Y) & not visits(X, Y, _).

// Plans keep the database up to date. They finish before the mind chooses.
+at(X, Y) : style(deduction) & visits(X, Y, Times) <- -visits(X, Y, Times); +visits(X, Y, Times + 1).
+at(X, Y) : style(deduction) <- +visits(X, Y, 1).
