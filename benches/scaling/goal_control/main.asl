param size(200).
!start.

+!start : size(N) <- !inspect(N); !pause(N); !drop(N); !succeed(N); !abort(N); .print(done).

+!inspect(N) <- !spawn(N); for (.range(I, 1, N)) { .intend(job(I)); .desire(job(I)) }; .drop_all_intentions.
+!pause(N) <- !spawn(N); for (.range(I, 1, N)) { .suspend(job(I)); .resume(job(I)) }; .drop_all_intentions.
+!drop(N) <- !spawn(N); for (.range(I, 1, N)) { .drop_desire(job(I)) }.
+!succeed(N) <- !spawn(N); for (.range(I, 1, N)) { .succeed_goal(job(I)) }.
+!abort(N) <- !spawn(N); for (.range(I, 1, N)) { .fail_goal(job(I)) }.

+!spawn(N) <- for (.range(I, 1, N)) { !!job(I) }; .wait(1000).
+!job(_) <- .wait(3600000).
-!job(_).
