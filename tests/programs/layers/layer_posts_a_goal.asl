// An eager behaviour adds a belief, and an intention takes it up in the same tick.
mind layers([modelling, planning]).
cloudy.
behaviour predict[layer(modelling), eager] : cloudy & not rain_due <- +rain_due.
intention sheltered[layer(planning)] : rain_due.
+!sheltered <- .now(T); .print("shelter in tick ", T); +sheltered.
//> shelter in tick 0
