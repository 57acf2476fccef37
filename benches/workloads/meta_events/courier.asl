// Meta-events: a monitor counts the deliveries that start and finish.
seen(started, 0). seen(finished, 0).
parcels(30000).
!start.

+!start : parcels(Last) <- for (.range(N, 1, Last)) { !deliver(N); .wait(seen(finished, N)) }; !report.
+!report : seen(started, S) & seen(finished, F) <- .print("started ", S, " finished ", F); .stopMAS.

+!deliver(N) <- +carrying(N); -carrying(N).

@begun[atomic] ^!deliver(_)[state(pending)] : seen(started, N) <- -seen(started, N); +seen(started, N + 1).
@ended[atomic] ^!deliver(_)[state(finished)] : seen(finished, N) <- -seen(finished, N); +seen(finished, N + 1).
