mind foresight(solve_m).
problem chill : soaked.

mind layers([legs, head])[vertical].
behaviour go(Way)[layer(legs)] : .ground(Way) <- Way.
behaviour walk[layer(legs)] : not at(bank).
intention over[layer(head), motive(at(bank))].
+!over <- !go(ford).
+!over <- !go(bridge).
