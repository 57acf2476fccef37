!order.
+!order <- .send(bot, tell, dirty(hall)); .wait(150); .send(bot, askOne, busy(_), busy(Room)); .print(Room).
