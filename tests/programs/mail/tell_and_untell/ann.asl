!go.
+!go <- .send(bo, tell, rain(heavy)[today]); .wait(50); .send(bo, tell, [sun, wind]); .wait(50);
    .send(bo, untell, rain(_)); .wait(50); .send(bo, untell, sun); .wait(50); .send(bo, achieve, report).
