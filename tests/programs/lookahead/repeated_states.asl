// 3 to the 40th sequences, over a few states.
mind lookahead(Beam) : .findall(3, .range(_, 1, 40), Beam).
at(0).
concept there[reward(1)] : at(30).
operator step(D) : at(X) & not there & .member(D, [-1, 0, 1]) <- -+at(X + D).
operator stay : there.
+!step(D) : at(X) <- -+at(X + D); +moved(X, D).
+!stay <- .print(.count(moved(_, _))); .stopMAS.
//> 30
