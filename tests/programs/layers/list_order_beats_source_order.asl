// The list ranks the layers, wherever their declarations stand.
mind layers([urgent, routine]).
behaviour sweep[layer(routine)] : not swept <- .print(sweep); +swept.
behaviour douse[layer(urgent)] : not doused <- .print(douse); +doused.
//> douse
//> sweep
