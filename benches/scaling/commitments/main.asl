param size(80).
capability bake(_).
commit do(Time, bake(Cake))[on(request(From, do(Time, bake(Cake)))), to(From)] : not committed(_, do(Time, _)).
!start.

+!start : size(N) <- for (.range(I, 1, N)) { .send(main, request, do(I + 10, bake(I))) }.
+!bake(Cake) : size(Cake) <- .print(done).
+!bake(_).
