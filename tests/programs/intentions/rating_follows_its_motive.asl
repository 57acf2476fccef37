// What the motive binds is read afresh, though the condition no longer holds.
woke. thirst(1).
intention read[rating(5)].
intention drunk[motive(thirst(N)), rating(N)] : woke.
+!read <- -woke; .print(reading); .wait(500); +read.
+!drunk <- .print(drinking); +drunk.
!parch.
+!parch <- .wait(200); -+thirst(9).
//> reading
//> drinking
//> reading
