// A wild censor stops all that one layer offers, and nothing of another's.
mind layers([child, adult]).
censor _[layer(child)].
behaviour drive[layer(child)] : not there <- .print(child); +there.
behaviour drive[layer(adult)] : not there <- .print(adult); +there.
//> adult
