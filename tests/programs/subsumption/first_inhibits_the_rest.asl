// Of the behaviours that hold, the first in the file runs, and one runs in each tick.
cold. hungry.
behaviour flee : chased <- .print(flee).
behaviour warm_up : cold <- -cold; .now(T); .print(warm, " ", T).
behaviour eat : hungry <- -hungry; .now(T); .print(eat, " ", T).
//> warm 0
//> eat 1
