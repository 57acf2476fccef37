mind foresight(solve_m).
problem chill : soaked.

mind deduction([walk, bridge, ford]).
do(ford) :- at(bank).
~do(walk) :- at(bank).
