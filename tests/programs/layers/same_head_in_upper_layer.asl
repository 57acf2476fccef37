// What failed in one layer may be tried by another under the same head.
mind layers([low, high])[vertical].
behaviour open[layer(low)] : not opened <- .print(push); .fail.
behaviour open[layer(high)] : .escalated(low, open) <- .print(unlock); +opened.
//> push
//> unlock
