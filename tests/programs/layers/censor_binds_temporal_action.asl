// A censored action is not done, and the other disjunct is.
mind temporal[does([a,b])].
temporal t : start <- a | b.
censor a.
+!a <- .print(a). +!b <- .print(b).

//> b
