// Empties its load, else fetches the nearest litter that it remembers, else looks for more.

// As the crow flies: the robot leaves the walls to `go`.
away(X, Y, Away) :- at(MyX, MyY) & Away = math.max(math.abs(X - MyX), math.abs(Y - MyY)).

!work.

+!work <- !choose; !!work.

+!choose : loaded & .min(cell(Away, X, Y), bin(X, Y) & away(X, Y, Away), cell(_, BinX, BinY))
   <- go(BinX, BinY);
      empty.

+!choose : .min(cell(Away, X, Y), litter(X, Y) & away(X, Y, Away), cell(_, LitterX, LitterY))
   <- go(LitterX, LitterY);
      !collect(LitterX, LitterY).

+!choose : .pick(floor(X, Y) & not at(X, Y)) <- go(X, Y).

+!collect(X, Y) <- lift; .print("picked up the litter at ", X, ",", Y).
-!collect(X, Y) <- .print("too late for the litter at ", X, ",", Y).
