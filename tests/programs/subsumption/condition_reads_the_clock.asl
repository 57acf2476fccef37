// A condition that reads the tick is asked again in each.
behaviour ring : .now(3) <- .print(ring); .stopMAS.
//> ring
