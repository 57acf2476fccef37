mind foresight(solve_m).
behaviour go(Way) : nearer(Way).
behaviour go(Way) : open(Way).
