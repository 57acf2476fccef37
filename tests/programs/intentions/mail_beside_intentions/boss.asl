!manage.
+!manage
    <- .send(cleaner, tell, [dirty(hall, 2), dirty(attic, 1)]); .wait(100);
       .send(cleaner, askOne, busy(_), busy(Room)); .print(Room);
       .send(cleaner, untell, dirty(hall, 2)).
