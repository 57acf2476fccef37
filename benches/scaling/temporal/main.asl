param size(500).
temporal first : start <- thirsty(1).
temporal queue : last(thirsty(Guest)) & size(N) & Guest < N & Next = Guest + 1 <- thirsty(Next).
temporal host : last(thirsty(Guest)) & not once(tea(Guest)) <- sometime(tea(Guest)).
temporal one_pot : tea(Guest) & tea(Other) <- Guest == Other.

+tea(Guest) : size(Guest) <- .print(done).
