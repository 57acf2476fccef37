{ include("rules.asl") }

// Without curiosity this is the paper's agent, which wanders until a reward is within three steps.
param curious(true).

mind lookahead([4, 4, 4]).

operator walk(ToX, ToY)[value(Novelty)] : pos(X, Y) & next(X, Y, ToX, ToY) & seen(ToX, ToY, Times) & novelty(ToX, Times, Novelty)
    <- -+pos(ToX, ToY); -visits(ToX, ToY, _); +visits(ToX, ToY, Times + 1).
operator pick_up(Ball)[value(100)] : pos(X, Y) & lies(Ball, Colour, X, Y)
    <- -lies(Ball, Colour, X, Y); +holds(Ball, Colour).
operator put_down(Ball)[value(100)] : holds(Ball, Colour) & pos(X, Y) & corner(Colour, X, Y)
    <- -holds(Ball, Colour); +placed(Ball).
operator announce[value(100)] : balls(Count) & .count(placed(_), Count) & not announced
    <- +announced.

// Nothing is discounted, so a prize in three steps would be as good as one now. This makes sooner better.
concept carried(Ball)[reward(1)] : holds(Ball, _).
concept delivered(Ball)[reward(2)] : placed(Ball).
concept finished[reward(2)] : announced.

seen(X, Y, Times) :- visits(X, Y, Times).
seen(X, Y, 0) :- not visits(X, Y, _).

// Of places that are equally new, the western ones come first, which makes a sweep of the search.
novelty(X, Times, 0.98 ** X / (1 + Times)) :- curious(true).
novelty(_, _, 0) :- curious(false).
