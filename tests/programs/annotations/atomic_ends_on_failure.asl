// Other intentions run again after an atomic plan has failed.
!a. !b.
@[atomic] +!a <- .print(a1); .fail.
-!a <- .print(h1); .print(h2); .print(h3).
+!b <- .print(b1); .print(b2).

//> a1
//> h1
//> h2
//> h3
//> b1
//> b2
