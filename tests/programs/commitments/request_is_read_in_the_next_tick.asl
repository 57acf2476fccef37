capability wave.
commit Action[on(request(From, Action)), to(From)].
!ask.
+!ask <- .my_name(Me); .send(Me, request, wave).
+committed(_, Action) <- .now(T); .print(T, " promised ", Action).
+!wave <- .now(T); .print(T, " waved").

//> 1 promised wave
//> 1 waved
