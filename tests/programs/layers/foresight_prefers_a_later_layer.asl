// The options of all layers are searched.
mind foresight(solve_m).
mind layers([reflex, thought]).
problem injury : hurt.
behaviour jump[layer(reflex)] : not down <- .print(jump); +hurt; +down.
intention down[layer(thought)].
+!down <- .print(ladder); +down.
//> ladder
