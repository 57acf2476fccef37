balance(1000).
covers(Sum) :- balance(B) & B >= Sum.

+!withdraw(Sum, Sum) : covers(Sum) <- ?balance(B); -+balance(B - Sum).
+!withdraw(_, 0).

+!deposit(Sum) : balance(B) <- -+balance(B + Sum).
