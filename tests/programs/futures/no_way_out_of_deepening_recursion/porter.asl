mind foresight(solve_m).
!leave.
+!leave <- push; !leave; .print(out).
-!leave[error(future_issue(Issue))] <- .print(Issue).
