!go.
+!go <- .send(bo, askOne, pet(_), A); .print(A); .send(bo, askOne, car(_), B); .print(B);
    .send(bo, askAll, pet(_), C); .print(C); .send(bo, askAll, car(_), D); .print(D);
    .send(bo, askOne, age(_), E); .print(E); .send(bo, askOne, loud(_), F); .print(F);
    .send(bo, askAll, loud(_), G); .print(G); .send(bo, askOne, ~pet(_), H); .print(H); .stopMAS.
