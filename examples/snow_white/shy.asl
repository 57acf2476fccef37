// He listens to the others' requests as well as to the gifts.
mind temporal[accepts([ask, give]), sends([ask])].

// A `sometime` gives way to a constraint, so he waits for a quiet moment. Beside greedy there is none.
temporal hungry : start | last(give(shy)) <- sometime(ask(shy)).
temporal tongue_tied : last(ask(_)) <- not ask(shy).
