// No objective names `in_different_lane`, so it is unfolded into `in_lane`. Choosing the repair takes tick 0.
tick(Tick) :- .nano_time(Now) & Tick = Now div 100000000.
mind skills[nominate([overtake])].
in_lane(me, b). in_lane(car7, b).
adjacent(b, a). adjacent(b, c). worth(a, 10). worth(c, 20).
concept in_different_lane(One, Other) : in_lane(One, Lane) & in_lane(Other, OtherLane) & Lane \== OtherLane.
skill overtake(Car)[start(in_lane(Car, _) & Car \== me), objective(ahead_of(me, Car))] : in_different_lane(me, Car) <- speed_past(Car).
skill change_lanes(From, To)[start(in_lane(me, From)), objective(in_lane(me, To)), value(Worth)]
    : adjacent(From, To) & worth(To, Worth) <- steer(To).
+!steer(To) <- ?tick(Tick); .print(Tick, " steer to ", To); -in_lane(me, _); +in_lane(me, To).
+!speed_past(Car) <- ?tick(Tick); .print(Tick, " past ", Car); +ahead_of(me, Car).
//> 1 steer to c
//> 2 past car7
