mind foresight(one).
!eat.
+!eat <- while (not soup) { .wait(100) }; .print(served).
