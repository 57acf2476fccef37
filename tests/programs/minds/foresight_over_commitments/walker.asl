mind foresight(solve_m).
problem chill : soaked.

capability ford.
capability bridge.
capability walk.
commit do(1, ford).
commit when(at(bank), do(2, bridge)).
commit do(3, walk) : at(river) | at(span).
