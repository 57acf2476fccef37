// A gift is both done in the world and announced, since the dwarves go by who has been served.
mind temporal[accepts([ask]), sends([give]), does([give])].

// Nothing here is a queue. She is fair because the oldest `sometime` is tried first.
temporal serve : last(ask(Dwarf)) <- sometime(give(Dwarf)).
temporal one_at_a_time : give(Dwarf) & give(Other) <- Dwarf == Other.
