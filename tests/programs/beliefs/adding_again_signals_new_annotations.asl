// Adding a known belief raises an event only for annotations that are new.
!go.
+!go <- +seen(owl); +seen(owl); +seen(owl)[night]; .print(.count(seen(owl))).
+seen(X)[|A] <- .print(X, A).

//> owl[source(self)]
//> owl[night]
//> 1
