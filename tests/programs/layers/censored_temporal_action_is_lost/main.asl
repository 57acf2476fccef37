mind temporal[does([a,b])].
temporal t : start <- a | b.
censor a.
