!order.
+!order <- .wait(500); .send(cleaner, tell, dirty(hall)); .wait(150); .send(cleaner, askOne, busy(_), busy(Room)); .print(Room); .send(cleaner, tell, dirty(attic)).
