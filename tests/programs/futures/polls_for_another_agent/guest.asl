mind foresight(solve_m).
!eat.
+!eat : soup <- .print(served).
+!eat <- .wait(100); !eat.
