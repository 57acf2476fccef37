!main.
+!main <- .abolish(sun); -hat[source(percept)]; !show; rest; !show.
+!show <- .print(.count(sun) + .count(hat)).
