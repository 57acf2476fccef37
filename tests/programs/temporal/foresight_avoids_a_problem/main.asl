mind temporal[does([jump, climb])].
mind foresight(solve_m).
problem injury : hurt.
temporal descend : start <- jump | climb.
