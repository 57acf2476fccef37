!go.
+!go <- .send(bo, askOne, pet(_), A, 200); .print(A); .stopMAS.
