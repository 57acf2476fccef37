mind foresight(solve_m).
!audit. !listen.
@[atomic] +!audit <- .print(opens); .wait(500); !count; .print(closes).
+!count <- .fail.
+!count <- .print(counts).
+!listen <- .print(rung).
