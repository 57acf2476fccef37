// The best decomposition whose requirements hold is taken, afresh each tick.
at(0). fuel(2).
skill travel[objective(at(4)), value(10)] <- move(walk).
skill travel[objective(at(4)), value(30)] : fuel(Fuel) & Fuel > 0 <- move(drive).
skill travel[objective(at(4)), value(90)] : wings <- move(fly).
+!move(How) : at(Place) & fuel(Fuel) <- .print(How); -+at(Place + 1); -+fuel(Fuel - 1).
//> drive
//> drive
//> walk
//> walk
