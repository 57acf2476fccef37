{ include("common.asl") }
{ include("concepts.asl") }

// passing, following, learning, or careless.
param style(passing).
param wanted(76).
param rate(0.05).

mind skills[nominate([keep_distance, cruise, pass])] : style(passing).
mind skills[nominate([keep_distance, cruise])] : style(following).
mind skills[nominate([keep_distance, cruise, pass]), weights(zero), learn(Rate)] : style(learning) & rate(Rate).
mind skills[nominate([race])] : style(careless).

// Once satisfied, these two stay intended, and act again whenever they need to.
skill keep_distance[start(too_close), objective(not too_close), value(1000)] : is_closing <- brake.
skill keep_distance[start(too_close), objective(not too_close), value(1000)] : not is_closing <- decelerate.
skill cruise[objective(held_up | at_top_speed)] <- accelerate.
skill race[objective(at_top_speed)] <- accelerate.

is_closing :- near(Car, none) & in_same_lane(me, Car) & faster_than(me, Car).
at_top_speed :- speed(me, Own) & wanted(Wanted) & Own >= Wanted.

// The paper's Table 2. A pass is worth more, the slower the other car is.
skill pass(Car, Lane)[
        start(in_same_lane(me, Car) & distance_ahead(Car, me, Gap) & Gap < 200 & in_lane(Car, Lane) & wanted(W) & speed(Car, S) & S < W - 5),
        objective(ahead_of(me, Car) & in_same_lane(me, Car)),
        value([1, (Wanted - Speed) / 10, (Own - 60) / 10]), weights([10, 50, 0])]
    : speed(Car, Speed) & speed(me, Own) & wanted(Wanted) & in_lane(Car, Lane) & adjacent(Lane, To)
    <- speed_and_change(Car, Lane, To); overtake(Car); change_lanes(To, Lane).

skill speed_and_change(Car, From, To)[
        start(ahead_of(Car, me) & in_same_lane(me, Car)),
        objective(faster_than(me, Car) & in_different_lane(me, Car))]
    : in_lane(Car, From) & adjacent(From, To)
    <- speed_up_faster_than(Car) |&| change_lanes(From, To).

skill speed_up_faster_than(Car)[objective(faster_than(me, Car)), value([1, (Own - 60) / 10]), weights([20, 10])]
    : speed(me, Own) & not held_up & not at_top_speed
    <- accelerate.

skill change_lanes(From, To)[start(in_lane(me, From)), objective(in_lane(me, To)), value([1, (Own - 60) / 10]), weights([26, 10])]
    : lane(From, Line, _) & lane(To, _, Line) & clear_for(To, me) & speed(me, Own)
    <- shift_left.
skill change_lanes(From, To)[start(in_lane(me, From)), objective(in_lane(me, To)), value([1, (Own - 60) / 10]), weights([25, 10])]
    : lane(From, _, Line) & lane(To, Line, _) & clear_for(To, me) & speed(me, Own)
    <- shift_right.

skill overtake(Car)[start(not ahead_of(me, Car)), objective(ahead_of(me, Car))]
    : in_different_lane(me, Car) & faster_than(me, Car)
    <- cruise; wait.
