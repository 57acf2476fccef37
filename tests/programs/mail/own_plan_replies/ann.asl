!go.
+!go <- .send(bo, askOne, twice(4), A); .print(A); .stopMAS.
