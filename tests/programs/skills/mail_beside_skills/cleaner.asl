skill clean(Room)[start(dirty(Room)), objective(not dirty(Room))] <- scrub(Room).
+!scrub(Room) <- .print("scrub ", Room); +busy(Room); .wait(500); -busy(Room); .abolish(dirty(Room)).
