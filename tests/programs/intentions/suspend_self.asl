// `.suspend` with no goal stops its own intention.
!sleeper. !waker.
+!sleeper <- .print(asleep); .suspend; .print(awake).
+!waker <- .wait(30); .suspended(sleeper, R); .print(R); .resume(sleeper).

//> asleep
//> suspend_ia
//> awake
