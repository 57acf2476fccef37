// They are about the mail of one tick.
capability say(_).
commit say(both(X))[on(inform(_, a(X)) & inform(_, b(X)))].
commit say(only(X))[on(inform(_, a(X)) & not inform(_, b(X)))].
commit say(either(X))[on(request(_, c(X)) | unrequest(_, c(X)))].
!mail.
+!mail : .my_name(Me)
   <- .send(Me, inform, a(1)); .send(Me, inform, b(1)); .send(Me, inform, a(2)); .wait(100);
      .send(Me, inform, b(2)); .send(Me, unrequest, c(3)).
+!say(What) <- .print(What).

//> both(1)
//> only(2)
//> either(3)
