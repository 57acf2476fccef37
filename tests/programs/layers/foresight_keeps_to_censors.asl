// A censored option is no way out.
mind foresight(solve_m).
problem injury : hurt.
censor fly.
behaviour jump : not down <- .print(jump); +hurt; +down.
behaviour fly : not down <- .print(fly); +down.
behaviour climb : not down <- .print(climb); +down.
//> climb
