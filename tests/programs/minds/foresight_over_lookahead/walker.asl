mind foresight(solve_m).
problem chill : soaked.

mind lookahead([2, 2]).
operator ford[value(2)] : at(bank) <- -+at(midway).
operator bridge[value(1)] : at(bank) <- -+at(midway).
operator walk[value(1)] : not at(bank) & not at(shore) <- -+at(shore).
