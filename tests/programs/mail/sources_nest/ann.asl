!go.
+!go <- .send(bo, tell, gossip).
