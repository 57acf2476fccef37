// A belief of the same name stands beside the instance, and outlasts it.
concept open : key.
!main.
+!main <- +key; +open; -open; !show; +open; -key; !show.
+!show <- .findall(S, open[source(S)], L); .print(L).
//> [concept]
//> [self]
