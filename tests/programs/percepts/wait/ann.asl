high :- n(N) & N > 5.
!main.
+!main <- .wait({ +n(3) }); ?n(A); .print(A); .wait(high); ?n(B); .print(B).
