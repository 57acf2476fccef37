+at(_, _) <- drift(math.random(2) - 1, math.random(2) - 1).
