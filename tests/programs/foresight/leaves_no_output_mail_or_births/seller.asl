+!sell(Item) <- .print("sold ", Item).
