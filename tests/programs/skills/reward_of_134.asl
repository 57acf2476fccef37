// An instance's reward is a weighted sum of its numbers. Instances add up, and a concept with no reward adds nothing.
distance(car6, 20). speed(car6, 25).
concept ahead_of(me, Car)[reward(4.7 * Distance + 1.6 * Speed)] : distance(Car, Distance) & speed(Car, Speed).
concept seen(Car) : speed(Car, _).
skill look[objective(seen(car7))] <- glance.
+!glance <- .reward(One); .print(One); +distance(car7, 10); +speed(car7, 5); .reward(Both); .print(Both).
//> 134
//> 189
