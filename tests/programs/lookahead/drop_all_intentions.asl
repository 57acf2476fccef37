//> a

mind lookahead([2]).
operator a : go.
!m.
+!m <- .wait(10); +go; .drop_all_intentions.
+!a <- .print(a); -go.
