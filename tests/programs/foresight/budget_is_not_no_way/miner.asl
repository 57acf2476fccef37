mind foresight(solve_m)[budget(3)].
!dig(20).
+!dig(0) <- .print(gold).
+!dig(Left) : Left > 0 <- dig; !dig(Left - 1).
