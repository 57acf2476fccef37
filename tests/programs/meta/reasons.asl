// A meta-event's state carries the reason for it.
!go.
+!go <- !!job(1); .wait(30); .succeed_goal(job(1)); .wait(30); !job(3).
+!job(3).
+!job(_) <- .suspend.
^!job(N)[state(S)[reason(R)]] <- .print(N, " ", S, " ", R).
^!job(N)[state(S)] <- .print(N, " ", S).

//> 1 pending 
//> 1 executing 
//> 1 suspended suspend_ia
//> 1 achieved 
//> 1 finished 
//> 3 pending 
//> 3 executing 
//> 3 achieved 
//> 3 finished 
