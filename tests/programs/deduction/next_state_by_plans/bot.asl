mind deduction([step, halt]).
do(halt) :- seen(2).
+at(X) <- +seen(X).
