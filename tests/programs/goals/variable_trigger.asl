// A plan whose trigger is a variable is tried after or before named plans, in source order.
!go.
+!go <- !known; !other(1); !late.
+!known <- .print(named).
+!G[source(self)] <- .print(any, " ", G).
+!late <- .print(late).

//> named
//> any other(1)
//> any late
