!go.
+!go <- for (.range(N, 1, 5)) { .send(bo, tell, pin(N)); .send(bo, untell, pin(N)); .send(bo, tell, pin(N)) };
    .send(bo, tell, pin(6)); .send(bo, untell, pin(6)); .send(bo, achieve, report).
