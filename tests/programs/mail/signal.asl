// `signal` raises an event and leaves no belief.
!go.
+!go <- .send(self, signal, flash(1)); .wait(30); .send(self, signal, flash(1)); .wait(30); .print(.count(flash(_))).
+flash(N)[|A] <- .print(N, A).

//> 1[signal,source(self)]
//> 1[signal,source(self)]
//> 0
