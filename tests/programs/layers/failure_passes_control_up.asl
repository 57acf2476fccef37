// Each failure goes one layer up, with what failed, and gives no warning.
mind layers([low, middle, high])[vertical].
behaviour push[layer(low)] : not open <- .print(push); .fail.
behaviour pick[layer(middle)] : .escalated(L, S) <- .print(L, " failed at ", S); .fail.
behaviour ring[layer(high)] : .escalated(L, S) <- .print(L, " failed at ", S); +open.
//> push
//> low failed at push
//> middle failed at pick
