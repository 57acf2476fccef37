mind temporal[accepts([give]), sends([ask])].

temporal hungry : start | last(give(eager)) <- ask(eager).
