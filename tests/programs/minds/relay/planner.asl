!begin.
+!begin <- stamp; .send(seer, tell, baton).
+home[source(Who)] <- .print("home from ", Who).
