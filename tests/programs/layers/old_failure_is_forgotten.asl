// A failure bars an option only until a belief changes. When the same beliefs come back, it is tried and escalates again.
mind layers([low, high])[vertical].
shut.
behaviour push[layer(low)] : shut <- .print(push); .fail.
behaviour unlock[layer(high)] : .escalated(low, push) <- .print(unlock); -shut.
!slam.
+!slam <- .wait(500); +shut.
//> push
//> unlock
//> push
//> unlock
