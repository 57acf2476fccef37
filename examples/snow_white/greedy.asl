// He accepts no messages, so he never learns that he has been served.
mind temporal[sends([ask])].

temporal insatiable : start <- always(ask(greedy)).
