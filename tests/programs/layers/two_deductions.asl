// Each `mind deduction` belongs to its own layer.
mind layers([first, second]).
mind deduction([b])[layer(second)] : not did(b).
mind deduction([a])[layer(first)] : not did(a).
+!a <- .print(a); +did(a).
+!b <- .print(b); +did(b).
//> a
//> b
