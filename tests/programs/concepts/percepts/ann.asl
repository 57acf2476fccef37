concept apart(R - L) : left(L) & right(R).
!main.
+!main <- shift(3, 3); shift(0, 4).
+apart(D) <- .print(apart(D)).
