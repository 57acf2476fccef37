// While the lower layer is still stuck, the upper one keeps control: here it waits, and acts when its patience ends.
mind layers([low, high])[vertical].
behaviour push[layer(low)] : not open <- .fail.
behaviour force[layer(high)] : .escalated(low, push) & .now(T) & T >= 2 <- .print(force); +open.
behaviour linger[layer(high)] : .escalated(low, push) <- .wait(100).
//> force
