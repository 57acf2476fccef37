// Architectures are reordered by their default names.
mind layers([intentions, behaviours]).
behaviour yawn : not awake <- .print(yawn); +awake.
intention fed.
+!fed <- .print(eat); +fed.
//> eat
//> yawn
