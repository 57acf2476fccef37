behaviour hand_on : baton & stamped <- .send(flat, tell, baton); .abolish(baton).
behaviour stamp : baton.
