behaviour go(Way) : nearer(Way).
behaviour go(Way) : open(Way).
