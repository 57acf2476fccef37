mind foresight(solve_m).
problem chill : soaked.

mind temporal[does([ford, bridge, walk])].
temporal set_out : start <- (ford | bridge) & next(walk).
