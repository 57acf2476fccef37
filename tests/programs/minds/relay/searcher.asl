mind lookahead([2]).
operator stamp[value(1)] : baton & not stamped <- +stamped.
+stamped <- .send(skilled, tell, baton).
