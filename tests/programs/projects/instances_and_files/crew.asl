!go.
+!go <- .send(chief, tell, here).
