//> 2

n(1). c.
concept c : n(_).
!g.
+!g <- .abolish(c); -c[source(_)]; -c[source(concept)]; +n(2); ?c; .print(.count(n(_))).
-c <- .print(gone).
