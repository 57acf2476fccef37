// A request that is taken back in the tick in which it was sent leaves no commitment.
capability say(_).
commit Action[on(request(From, Action)), to(From)].
!ask.
+!ask : .my_name(Me)
   <- .send(Me, request, do(5, say(a))); .send(Me, unrequest, do(5, say(a))); .send(Me, request, do(5, say(b))).
+!say(Word) <- .print(Word).

//> b
