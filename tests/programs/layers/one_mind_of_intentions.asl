// Settings cannot differ by layer, so a second layer is refused.
mind layers([a,b]).
mind intentions[layer(a)]. mind intentions[layer(b),price(3)].
intention x[layer(a)]. intention y[layer(b)].
+!x <- .now(T); .print(x,T); +x.
+!y <- .now(T); .print(y,T); +y.

//! is given two layers
