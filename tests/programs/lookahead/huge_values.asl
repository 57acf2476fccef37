mind lookahead([2,2]).
operator a[value(1e308)] : not d.
operator b[value(1)] : not d.
+!a <- .print(a); +d.
+!b <- .print(b); +d.
//> a
