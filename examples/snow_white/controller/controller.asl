mind temporal[accepts([ask]), sends([give])].

temporal answer : last(ask(Client)) <- sometime(give(Client)).

// The weak form also covers a client that has never asked and never been served.
temporal not_unasked : weak_since(not ask(Client), give(Client) & not ask(Client)) <- not give(Client).

temporal exclusive : give(Client) & give(Other) <- Client == Other.
