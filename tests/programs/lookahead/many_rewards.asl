// Rewards over a large table are right in imagined states, and the table is as it was afterwards.
mind lookahead([3, 3]).
concept dirty(X)[reward(-X)] : tile(X) & not clean(X).
operator mop(X) : ready & .member(X, [5, 50, 500]) & dirty(X) <- +clean(X).
!main.
+!main <- for (.range(X, 1, 600)) { +tile(X) }; +ready.
+!mop(X) <- .findall(R, .option(_, _, R), L); .print(X, " ", L, " ", .count(dirty(_))); +clean(X).
//> 500 [0,450,540] 600
//> 50 [0,45] 599
//> 5 [0] 598
