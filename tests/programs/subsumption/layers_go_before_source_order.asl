// `mind layers` orders the layers, and the file only what is in each.
mind layers([urgent, routine]).
dusty. fire.
behaviour dust[layer(routine)] : dusty <- -dusty; .print(dust).
behaviour douse[layer(urgent)] : fire <- -fire; .print(douse).
//> douse
//> dust
