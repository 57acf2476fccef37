// Two goals in three fail, and a failure plan makes up for them.
recovered(0).
!work(60000).

+!work(0) : recovered(R) <- .print("recovered ", R); .stopMAS.
+!work(N) <- !attempt(N); !work(N - 1).

+!attempt(N) : N mod 3 == 0.
+!attempt(N) : N mod 3 == 1 <- ?spare(N).
-!attempt(_) : recovered(R) <- -+recovered(R + 1).
