+!dig(N)[source(S)] <- .print(S, N); .wait(150 + 20 * N); .print(dug, N).
