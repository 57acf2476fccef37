mind foresight(solve_m).
problem chill : soaked.

skill cross[objective(at(shore))] <- set_out; walk.
skill set_out[objective(not at(bank)), value(2)] <- ford.
skill set_out[objective(not at(bank)), value(1)] <- bridge.
mind skills[nominate([cross])].
