// With no problem ahead, foresight changes nothing.
mind foresight(solve_m).
cold. hungry.
behaviour warm_up : cold <- -cold; .print(warm).
behaviour eat : hungry <- -hungry; .print(eat).
//> warm
//> eat
