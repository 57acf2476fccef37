mind temporal[accepts([give]), sends([ask])].

// He lets both of the others have a sweet between any two requests of his own.
temporal after_you
    : since(not ask(courteous), give(eager)) & since(not ask(courteous), give(greedy))
    <- ask(courteous).
