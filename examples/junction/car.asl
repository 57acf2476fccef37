param modelling(true).
param suppressing(true).
param censoring(true).

// Every layer reads the percepts, and any may act. The first that has something to do wins.
mind layers([reactive, modelling, planning]) : modelling(true).
mind layers([reactive, planning]).

// The reactive layer knows only the present.
behaviour brake[layer(reactive)] : sees(_, 1, 0) <- wait.

// The modelling layer supposes that everyone drives straight on. A car from the right has priority.
conflict(Car)
    :- sees(Car, Ahead, Right) & Right > 0 & faces(Car, Onward, Across) & .range(Ticks, 1, 2)
     & Ahead + Ticks * Onward == Ticks & Right + Ticks * Across == 0.

// It never drives: it posts a goal to the planning layer. `eager` leaves that layer the same tick to act in.
behaviour warn(Car)[layer(modelling), eager] : conflict(Car) & not threat(Car) <- +threat(Car).
behaviour relax(Car)[layer(modelling), eager] : threat(Car) & not conflict(Car) <- -threat(Car).

// The planning layer has goals, and schemas for them.
intention gave_way(Car)[layer(planning), motive(threat(Car)), rating(2)] : threat(Car).
intention through[layer(planning), motive(driving), rating(1)] : driving.

+!gave_way(_) <- wait.
+!through : sees(cones, 1, 0) <- pull_left; !through.
+!through <- forward; !through.

// Control rules. Cones never move, so the reflex would wait at them for ever: leave them to the planning layer.
suppress sees(cones, _, _)[layer(reactive)] : suppressing(true).
// That layer's schema looks in no mirror. Stop it if a car is alongside, or is about to be.
censor pull_left[layer(planning)] : censoring(true) & (sees(_, 0, -1) | sees(_, -1, -1)).
