mind foresight(solve_m)[horizon(4)].
!mine.
+!mine <- .print("sets out"); !dig(20).
+!dig(Left) : Left > 0 <- dig; !dig(Left - 1).
-!mine <- .print("gives up").
