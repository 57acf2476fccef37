// If no layer above has an option, the failure is reported.
mind layers([low, high])[vertical].
behaviour push[layer(low)] <- .print(push); .fail.
behaviour ring[layer(high)] : bell <- .print(ring).
//> push
//! the mind chose `push`, which failed
