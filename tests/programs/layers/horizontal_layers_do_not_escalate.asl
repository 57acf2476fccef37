// The failure is a warning, and `.escalated` stays false.
mind layers([low, high]).
behaviour push[layer(low)] <- .fail.
behaviour ring[layer(high)] : .escalated(_, _) <- .print(ring).
//! the mind chose `push`, which failed
