+at(_, _) <- wander.
