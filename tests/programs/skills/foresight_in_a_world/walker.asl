mind foresight(solve_f).
problem drowning : sunk.
skill cross[objective(across | sunk), value(50)] : not on_ice <- skate.
skill cross[objective(across | sunk), value(50)] : on_ice <- push_on.
skill cross[objective(across | sunk), value(10)] : not on_ice <- walk_round.
+across <- .print(across).
+sunk <- .print(sunk).
