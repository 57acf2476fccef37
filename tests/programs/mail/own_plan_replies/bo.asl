+!kqml_received(S, askOne, twice(N), Id) <- .send(S, tell, result(2 * N), Id).
