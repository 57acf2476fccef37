// The paper's Table 1. Its relations are between any two cars; here one of the two is the driver's own.

concept car(Car) : track(Car, _).
concept in_lane(Car, Lane) : track(Car, X) & lane(Lane, Left, Right) & Left <= X & X < Right.
concept adjacent(Lane, Other) : lane(Lane, Line, _) & lane(Other, _, Line) | lane(Lane, _, Line) & lane(Other, Line, _).

concept ahead_of(Car, me) : span(me, _, Front) & span(Car, Back, _) & Back > Front.
concept ahead_of(me, Car) : span(me, Back, _) & span(Car, _, Front) & Back > Front.
concept overlaps(me, Car) : span(me, Back, Front) & span(Car, OtherBack, OtherFront) & OtherBack <= Front & Back <= OtherFront & Car \== me.
concept distance_ahead(Car, me, Back - Front) : span(me, _, Front) & span(Car, Back, _) & Back > Front.

concept faster_than(me, Car) : speed(me, Own) & speed(Car, Speed) & Own > Speed + 5.
concept faster_than(Car, me) : speed(me, Own) & speed(Car, Speed) & Speed > Own + 5.

concept in_same_lane(me, Car) : in_lane(me, Lane) & in_lane(Car, Lane) & Car \== me.
concept in_different_lane(me, Car) : in_lane(me, Lane) & car(Car) & not in_lane(Car, Lane).
concept in_next_lane(me, Car) : in_lane(me, Lane) & adjacent(Lane, Next) & in_lane(Car, Next).
concept overlaps_and_adjacent(me, Car) : overlaps(me, Car) & in_next_lane(me, Car).
concept coming_from_behind(Car, me) : in_next_lane(me, Car) & faster_than(Car, me) & ahead_of(me, Car).
concept coming_from_behind(me, Car) : in_next_lane(me, Car) & faster_than(me, Car) & ahead_of(Car, me).

// Beyond the table: how near is too near, which grows with the speed of closing in.
concept near(Car, Spare) : distance_ahead(Car, me, Gap) & Gap < 300 & speed(me, Own) & speed(Car, Speed) & Room = Gap - 40 - 3 * math.max(0, Own - Speed)
    & (Room < 0 & Spare = none | Room >= 0 & Room < 25 & Spare = little).
concept near_behind(Car) : span(me, Back, _) & span(Car, _, Front) & Front < Back & Front > Back - 25.
concept tailing : in_same_lane(me, Car) & distance_ahead(Car, me, Gap) & Gap < 200.
concept too_close : near(Car, none) & in_same_lane(me, Car).
concept held_up : near(Car, _) & in_same_lane(me, Car) & speed(Car, Speed) & speed(me, Own) & Own + 2 > Speed.

concept clear_for(Lane, me)
    : lane(Lane, _, _)
    & not (overlaps_and_adjacent(me, Car) & in_lane(Car, Lane))
    & not (coming_from_behind(Car, me) & in_lane(Car, Lane))
    & not (coming_from_behind(me, Car) & in_lane(Car, Lane))
    & not ((near(Car, _) | near_behind(Car)) & in_lane(Car, Lane)).
