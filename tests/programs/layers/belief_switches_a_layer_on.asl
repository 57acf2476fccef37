// The first list whose condition holds counts, and a layer that it leaves out is off.
mind layers([night, day]) : dark.
mind layers([day]).
behaviour light_lamp[layer(night)] : not lit <- .print(lamp); +lit.
behaviour work[layer(day)] : not dark <- .print(work); +dark.
//> work
//> lamp
