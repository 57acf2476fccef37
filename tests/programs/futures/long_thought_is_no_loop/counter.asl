mind foresight(one).
!count.
+!count <- for (.range(N, 1, 120000)) { -+count(N) }; .print(counted).
