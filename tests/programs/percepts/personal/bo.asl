+card(C)[source(S)] <- .print(C, " ", S).
