// `.at` raises goal and belief events in order of time, and adds no belief.
!go.
+!go <- .at("now +200 ms", { +!late }); .at("now +50 ms", { +chime(1) }); .at("now +120", "+!middle"); .print(set).
+chime(N) : not chime(_) <- .print(chime, N).
+!middle <- .print(middle).
+!late <- .print(late).

//> set
//> chime1
//> middle
//> late
