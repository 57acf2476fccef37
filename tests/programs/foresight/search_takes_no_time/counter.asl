mind foresight(solve_m).
!work.
+!work <- for (.range(N, 1, 3000)) { !count(N) }; report.
+!count(_).
