+party[source(Host)] <- .send(Host, tell, coming).
