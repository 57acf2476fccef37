mind foresight(solve_m).
!billing.
+!billing <- stamp; !claims.
+!claims <- stamp; !billing.
+!claims <- .print(filed).
