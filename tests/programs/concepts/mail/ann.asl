!main.
+!main <- .send(bo, tell, [vote(1), vote(2)]); .wait(10); .send(bo, untell, vote(1)).
