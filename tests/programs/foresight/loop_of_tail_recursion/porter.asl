mind foresight(one).
!leave.
+!leave <- push; !leave.
-!leave[error(future_issue(Issue))] <- .print(Issue).
