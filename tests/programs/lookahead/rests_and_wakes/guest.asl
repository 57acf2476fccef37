!main.
+!main <- .wait(5000); .send(cook, tell, order(tea)); .wait(5000); .send(cook, tell, order(jam)).
