mind layers([low, high])[vertical].
behaviour step(Way)[layer(low)] : .ground(Way).
intention home[layer(high)].
+!home <- !step(north); +home.
