// An operator whose effects fail is no option.
mind lookahead([2]).
cash(5).
operator buy(P)[value(P)] : cash(C) & .member(P, [3, 8]) <- -+cash(C - P); ?cash(Left); Left >= 0.
+!buy(P) : cash(C) <- .print(P); -+cash(C - P).
//> 3
