// The second request is weighed after the first has become a commitment, though they come together.
capability say(_).
commit do(T, Action)[on(request(From, do(T, Action))), to(From)] : can(Action) & not committed(_, do(T, _)).
!ask.
+!ask : .my_name(Me)
   <- for (.member(A, [do(3, say(a)), do(3, say(b)), do(4, fly), do(4, say(c))])) { .send(Me, request, A) }.
+!say(Word) <- .now(T); .print(T, " ", Word).

//> 3 a
//> 4 c
