mind lookahead([1]).
operator enter <- +inside.
