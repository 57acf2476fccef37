+gossip[|A] <- .print(A); .stopMAS.
