!go.
+!go <- .send(bo, askOne, town(_)); .wait(60); .send(bo, askAll, pet(_)); .wait(60); .send(bo, askOne, car(_)); .wait(60);
    .setof(P, pet(P)[source(bo)], L); .print(L); .stopMAS.
+town(T)[source(S)] <- .print(T, " ", S).
