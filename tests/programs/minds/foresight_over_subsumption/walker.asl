mind foresight(solve_m).
problem chill : soaked.

behaviour ford : at(bank).
behaviour bridge : at(bank).
behaviour walk : not at(bank).
