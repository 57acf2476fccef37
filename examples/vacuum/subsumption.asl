// Reflexes, the most urgent first. They remember nothing, and never ask where the robot is.
behaviour suck : style(subsumption) & dirt.
behaviour turn : style(subsumption) & facing(Way) & not open(Way).
// Without chance, the robot would go round the same circuit for ever.
behaviour turn : style(subsumption) & math.random < 0.25.
behaviour forward : style(subsumption).
