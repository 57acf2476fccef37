// The condition binds the variable when the action is due.
capability say(_).
weather(wet).
commit Action[on(request(From, Action)), to(From)].
!ask.
+!ask : .my_name(Me) <- .send(Me, request, when(weather(W), do(3, say(W)))).
+!say(Word) <- .print(Word).

//> wet
