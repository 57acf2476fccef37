mind temporal[sends([relieved])].
temporal come : start <- next(next(relieved)).
