+gossip[source(S)] <- .send(cy, tell, gossip[source(S)]).
