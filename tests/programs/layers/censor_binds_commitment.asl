// A censor holds for a private action that a plan carries out, as it does under deduction.
capability a. capability b.
commit do(1, a). commit do(2, b).
censor a.
+!a <- .print(a).
+!b <- .print(b).
+lapsed(_, _). +declined(_, _).
//> b
