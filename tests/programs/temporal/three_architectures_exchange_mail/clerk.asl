capability wind.
commit Action[on(request(From, Action)), to(From)].
+!wind <- .now(T); .print(T, " winding"); .send(clock, tell, wound).
