capability sing.
commit Action[on(request(From, Action)), to(From)].
!ask.
+!ask : .my_name(Me)
   <- .send(Me, request, refrain(sing)); .wait(100); .send(Me, request, sing); .wait(100);
      .send(Me, unrequest, refrain(sing)); .wait(100); .send(Me, request, sing).
+!sing <- .now(T); .print(T, " la").
+declined(_, Action) <- .now(T); .print(T, " no ", Action).

//> 2 no sing
//> 4 la
