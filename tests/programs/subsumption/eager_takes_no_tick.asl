// Eager behaviours leave the tick to the others.
count(0).
behaviour count[eager] : count(N) & N < 3 <- -+count(N + 1).
behaviour tell : count(N) & not told <- +told; .now(T); .print(N, " in ", T).
//> 3 in 0
