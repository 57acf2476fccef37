// Moves house whenever too few neighbours are of its own group.

param wanted(8).

+home(_, _, Alike) : wanted(Wanted) & Alike < Wanted <- move.
