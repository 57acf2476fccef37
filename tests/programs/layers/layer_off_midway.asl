// A layer that is switched off stops, even in the middle of a plan.
mind layers([work, rest]) : not evening.
mind layers([rest]).
intention written[layer(work)].
+!written <- .print(begin); .wait(500); .print(finish); +written.
behaviour nap[layer(rest)] : false <- .print(nap).
!dusk.
+!dusk <- .wait(200); +evening.
//> begin
