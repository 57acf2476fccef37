param size(4000).
!start.

+!start : size(N) <- !far(N); !relay(N); !near(N); !retry(N); .print(done).

// One failure, handled at the bottom.
+!far(N) <- !dive(N).
-!far(_).
+!dive(0) <- .fail.
+!dive(N) <- !dive(N - 1); .print(never).

// Each failure plan fails in its turn.
+!relay(N) <- !pass(N).
-!relay(_).
+!pass(N) : N > 0 <- !pass(N - 1); .print(never).
-!pass(_) <- .fail.

// A failure at each depth, handled on the spot.
+!near(0).
+!near(N) <- !slip; !near(N - 1); true.
+!slip <- ?missing.
-!slip[error(test_goal_failed)].

// The failure plan tries again.
+!retry(N) <- N == 0.
-!retry(N) <- !retry(N - 1).
