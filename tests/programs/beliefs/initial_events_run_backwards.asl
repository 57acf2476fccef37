// Initial beliefs raise their events last to first, before any initial goal.
!go.
lamp(hall). lamp(porch).
+lamp(L) <- .print(L).
+!go <- .print(go).

//> porch
//> hall
//> go
