// Foresight chooses among the upper layer's answers to a failure.
mind foresight(solve_m).
problem damage : broken.

mind layers([low, high])[vertical].
behaviour push[layer(low)] : not inside <- .print(push); ?open; +inside; .print(inside).
behaviour kick[layer(high)] : .escalated(low, push) <- .print(kick); +broken; +open.
behaviour unlock[layer(high)] : .escalated(low, push) <- .print(unlock); +open.

//> push
//> unlock
//> push
//> inside
