// A list names only layers that hold something.
mind layers([reactive, planing]).
behaviour duck[layer(reactive)] <- .print(duck).
intention home[layer(planning)].
+!home.
//! nothing is in the layer `planing`
//! did you mean `planning`?
