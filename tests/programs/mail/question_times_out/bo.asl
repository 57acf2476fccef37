+?slow(1) <- .wait(150).
