mind foresight(solve_m).
problem chill : soaked.

mind layers([reflex, logic, craft]).
behaviour ford[layer(reflex)] : at(bank).
mind deduction([bridge])[layer(logic)] : at(bank).
mind skills[layer(craft)].
skill finish[objective(at(shore))] : not at(bank) <- walk.
