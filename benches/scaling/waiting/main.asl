param size(200).
!start.

+!start : size(N) <- !timers(N); !alarms(N); !events(N); !conditions(N); !goals(N); .print(done).

+!timers(N) <- for (.range(I, 1, N)) { !!nap(I) }; .wait(N + 1000).
+!nap(I) <- .wait(I).

+!alarms(N) <- for (.range(I, 1, N)) { .concat("now +", I, " ms", When); .at(When, { +!nap(1) }) }; .wait(N + 1000).

+!events(N) <- for (.range(I, 1, N)) { !!listen(I) }; .wait(1000); for (.range(I, 1, N)) { +bell(I) }.
+!listen(I) <- .wait({ +bell(I) }).

+!conditions(N) <- for (.range(I, 1, N)) { !!watch(I) }; .wait(1000); for (.range(I, 1, N)) { +lamp(I) }.
+!watch(I) <- .wait(lamp(I)).

+!goals(N) <- for (.range(I, 1, N)) { !!fill(I) }; .wait(1000); for (.range(I, 1, N)) { +full(I) }.
+!fill(I) <: full(I) <- true.
