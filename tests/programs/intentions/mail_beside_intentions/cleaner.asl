intention clean(Room)[motive(dirty(Room, Grime)), rating(Grime)] : dirty(Room, Grime).
+!clean(Room) <- .print("scrub ", Room); -+busy(Room); .wait(500); .print("done ", Room); +clean(Room).
