param size(600).
mind foresight(solve_m)[goals([errand])].
problem wet : soaked.
!start.

+!start : size(N) <- for (.range(I, 1, N)) { !errand(I); +ran(I) }; .print(done).
+!errand(I) <- wade; post(I).
+!errand(I) <- cross; post(I).
