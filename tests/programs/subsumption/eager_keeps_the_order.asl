// An eager behaviour does not go before an earlier one.
n(1). dusty.
behaviour work : n(N) & N > 0 <- -+n(N - 1); .print(work).
behaviour dust[eager] : dusty <- -dusty; .print(dust).
//> work
//> dust
