// A `kqml_received` plan takes the mail it matches, and leaves the rest to the default.
!go.
+!go <- .send(self, tell, spam(1)); .wait(30); .send(self, tell, news(2)); .wait(30); .send(self, shout, hey); .wait(30);
    .print(.count(spam(_)), .count(news(_))).
+!kqml_received(_, tell, spam(N), _) <- .print(refused, N).
+!kqml_received(S, shout, C, _) <- .print(S, " shouts ", C).

//> refused1
//> self shouts hey
//> 01
