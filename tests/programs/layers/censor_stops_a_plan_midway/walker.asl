mind layers([errand, idle]).
censor cross[layer(errand)] : red.
intention over[layer(errand)].
+!over <- look; cross.
behaviour hum[layer(idle)].
