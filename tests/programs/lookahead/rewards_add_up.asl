// Each state's whole reward counts: 2 + 2 + 2 against 5.
at(0).
mind lookahead([2, 2, 2]).
concept warm[reward(2)] : fire.
operator light : at(0) <- +fire; -+at(1).
operator sip[value(5)] : at(0) <- -+at(1).
operator sit : at(N) & N > 0 & N < 3 <- -+at(N + 1).
+!light <- .findall([A, R], .option(_, A, R), L); .print(L); -at(0).
//> [[light,0],[sip,1]]
