!go.
+!go <- .send(bo, achieve, dig(1)); .wait(30); .send(bo, achieve, [dig(2), dig(3)]); .wait(50); .send(bo, unachieve, dig(2)); .wait(400); .stopMAS.
