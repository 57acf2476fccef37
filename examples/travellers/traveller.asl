{ include("grid.asl") }

// Without curiosity this is the paper's agent, which wanders until its goal is within four steps.
param curious(true).

mind lookahead([4, 4, 3, 2]).

operator walk(ToX, ToY)[value(V)] : pos(X, Y) & next(X, Y, ToX, ToY) & not occupied(ToX, ToY) & seen(ToX, ToY, Times) & appeal(ToX, ToY, Times, V)
    <- -+pos(ToX, ToY); -visits(ToX, ToY, _); +visits(ToX, ToY, Times + 1).
operator stay[value(10)] : pos(X, Y) & goal(X, Y).
operator stay[value(-1)].

seen(X, Y, Times) :- visits(X, Y, Times).
seen(X, Y, 0) :- not visits(X, Y, _).

// Of several solutions for one action, the first counts.
appeal(X, Y, _, 10) :- goal(X, Y).
appeal(_, _, Times, 1 / (1 + Times)) :- curious(true).
appeal(_, _, _, 0) :- curious(false).
