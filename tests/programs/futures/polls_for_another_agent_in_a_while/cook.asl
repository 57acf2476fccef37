!cook.
+!cook <- .wait(1000); .send(guest, tell, soup).
