// `layer` on `mind intentions` puts the intentions in that layer.
mind layers([work]).
mind intentions[layer(work)].
intention fed.
+!fed <- .print(eat); +fed.
//> eat
