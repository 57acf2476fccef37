{ include("road.asl") }

mind skills[nominate([drive])].

// In each second, the driver takes the action of the highest value among those that these steps come to.
skill drive <- find_room |&| keep_distance |&| make_haste |&| cruise.

// A better lane goes before braking, since a lane is clear only if it is safe at the present speed.
skill find_room[value(100 + Gain)] : gain(Lane, Gain) & Gain > 0 & not contested(Lane) <- change_to(Lane).
skill keep_distance[objective(not too_close), value(50)] : my_gear(Gear) & Gear > 20 <- slower.
skill keep_distance[objective(not too_close), value(40)] : clear(Lane) <- change_to(Lane).
skill keep_distance[objective(not too_close), value(30 + Room / 100)] : way_out(Lane, Room) <- change_to(Lane).
skill make_haste[objective(at_best_speed), value(10)] <- faster.
skill cruise[value(1)] <- idle.

skill change_to(Lane)[objective(my_lane(Lane))] : my_lane(Own) & Lane < Own <- lane_left.
skill change_to(Lane)[objective(my_lane(Lane))] : my_lane(Own) & Lane > Own <- lane_right.
