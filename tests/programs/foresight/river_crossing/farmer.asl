mind foresight(solve_p).
problem eaten(Prey) : eats(Eater, Prey) & at(Eater, Bank) & at(Prey, Bank) & not at(farmer, Bank).
eats(wolf, goat). eats(goat, cabbage).

!start.
+!start <- !cross([]).
+!cross(Trips) : not at(_, west) <- .reverse(Trips, InOrder); .print(InOrder).
+!cross(Trips) : .length(Trips) < 7 & .member(Load, [nothing, wolf, goat, cabbage]) <- row(Load); !cross([Load | Trips]).
