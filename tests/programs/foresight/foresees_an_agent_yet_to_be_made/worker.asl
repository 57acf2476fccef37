!work.
+!work <- .send(boss, tell, done).
