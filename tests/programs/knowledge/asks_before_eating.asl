// Operators can need knowledge, and bring it.
mind lookahead([2, 2]).
knows(sage, whether(edible(fig))).
operator ask(Who)[value(-1)] : .knows(Who, whether(edible(fig))) & not .knows(self, whether(edible(fig))) <- +edible(fig).
operator eat[value(9)] : .truth(edible(fig), true) & not full <- +full.
operator fast : not full <- +full.
+!ask(Who) <- .print(ask(Who)); +edible(fig).
+!eat <- .print(eat); +full.
//> ask(sage)
//> eat
