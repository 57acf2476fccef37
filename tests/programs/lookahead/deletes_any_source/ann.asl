mind lookahead([2, 2]).
operator take[value(3)] : coin & not begging & not done <- -coin.
operator beg[value(2)] : coin & not done <- +begging.
+!beg <- .findall([A, R], .option(_, A, R), L); .print(L); +done.
