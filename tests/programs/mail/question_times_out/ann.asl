!go.
+!go <- .send(bo, askOne, slow(_), A, 50); .print(A); .wait(250); .print(.count(slow(_))); .stopMAS.
