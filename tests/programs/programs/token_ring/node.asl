+!pass(0, Trail) <- .send(maker, tell, finished(Trail)).
+!pass(N, Trail)[source(From)] : next(Next) & .my_name(Me) <- .send(Next, achieve, pass(N - 1, [hop(From, Me) | Trail])).
