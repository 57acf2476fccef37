behaviour scrub : dirty(Room) <- +busy(Room); .wait(500); -busy(Room); .abolish(dirty(Room)); .print(Room, " is clean").
