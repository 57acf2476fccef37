// An instance stays for as long as its condition holds.
key.
concept open : key.
!main.
+!main <- .abolish(open); !show; -open[source(concept)]; !show; +open[source(concept)]; -key; !show.
+!show <- .count(open, N); .print(N).
//> 1
//> 1
//> 0
