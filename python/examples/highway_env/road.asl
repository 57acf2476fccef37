// What the driver makes of its percepts. Distances are in metres, between the middles of cars, and speeds in metres a second.
//
//   me(Across, Speed)                       `Across` is counted from the middle of the leftmost lane.
//   car(Car, Ahead, Across, Speed, Drift)   One of the four nearest. `Drift` is its speed to the right.

// Each lane, and where its middle is.
lane(0, 0). lane(1, 4). lane(2, 8). lane(3, 12).
// The speeds that the car can be set to. It cannot go slower than the lowest, and so cannot always brake its way out.
gear(20). gear(25). gear(30).

// The least distance to keep, and the seconds for which it must last at the present speed of closing in.
param margin(9).
param headway(2).

concept my_lane(math.round(Across / 4)) : me(Across, _).
concept my_gear(5 * math.round(Speed / 5)) : me(_, Speed).
concept beside_me(Lane) : my_lane(Own) & lane(Lane, _) & math.abs(Lane - Own) == 1.

// A car that changes lanes is in both.
concept in_lane(Car, Lane) : car(Car, _, Across, _, _) & lane(Lane, Middle) & math.abs(Across - Middle) < 2.8.
concept in_lane(Car, Lane)
    : car(Car, _, Across, _, Drift) & math.abs(Drift) > 0.4 & lane(Lane, Middle)
    & math.abs(Middle - Across) < 4 & (Middle - Across) * Drift > 0.
concept leads(Lane, Ahead, Speed) : car(Car, Ahead, _, Speed, _) & Ahead > 0 & in_lane(Car, Lane).

// A car that is slower than the lowest gear needs more room, since braking will not be enough.
concept too_fast(Lane, Gear)
    : leads(Lane, Ahead, Speed) & gear(Gear) & margin(Margin) & headway(Seconds)
    & Ahead < Margin + Seconds * math.max(0, Gear - Speed) + 3 * math.max(0, 20 - Speed).
concept too_close : my_lane(Lane) & my_gear(Gear) & too_fast(Lane, Gear).
concept at_best_speed : my_gear(30) | my_lane(Lane) & my_gear(Gear) & too_fast(Lane, Gear + 5).

// How far ahead a lane will be free in three seconds, at the lowest speed. Beyond 90 metres, all lanes are alike.
concept room(Lane, Room)
    : lane(Lane, _) & .findall(Ahead + 3 * (Speed - 20), leads(Lane, Ahead, Speed), Each) & .min([90 | Each], Room).

// A car is level with the driver, or will be within a second.
concept taken(Lane)
    : car(Car, Ahead, _, Speed, _) & in_lane(Car, Lane) & me(_, Own)
    & math.min(Ahead, Ahead + Speed - Own) < 7 & math.max(Ahead, Ahead + Speed - Own) > -7.
// The driver would reach the car in front before it was out of the lane.
concept boxed_in : my_lane(Lane) & leads(Lane, Ahead, Speed) & me(_, Own) & Ahead < 5.5 + 0.8 * (Own - Speed).
concept clear(Lane) : beside_me(Lane) & not taken(Lane) & my_gear(Gear) & not too_fast(Lane, Gear) & not boxed_in.
// A car in the lane beyond could turn into this one at the same moment.
concept contested(Lane) : beside_me(Lane) & my_lane(Here) & Beyond = 2 * Lane - Here & taken(Beyond).
// There is just space for a car, which is 5 metres long, and more room ahead than here.
concept way_out(Lane, Room)
    : beside_me(Lane) & me(_, Own) & room(Lane, Room) & my_lane(Here) & room(Here, Less) & Room > Less + 2
    & not (car(Car, Ahead, _, Speed, _) & in_lane(Car, Lane)
        & math.min(Ahead, Ahead + 2 * (Speed - Own)) < 5.3 & math.max(Ahead, Ahead + Speed - Own) > -5.3).

// A lane is as good as its room, or nearly as good as the lane beyond it. The right is better, other things being equal.
concept worth(Lane, Room + 4 * Lane) : room(Lane, Room).
concept gain(Lane, Worth - Own - 2) : clear(Lane) & worth(Lane, Worth) & my_lane(Here) & worth(Here, Own).
concept gain(Lane, Worth - Own - 15)
    : clear(Lane) & my_lane(Here) & worth(Here, Own) & Beyond = 2 * Lane - Here & worth(Beyond, Worth).
