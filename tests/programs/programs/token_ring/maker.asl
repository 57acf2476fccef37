!build(4).
+!build(N) <- for (.range(I, 1, N)) { .concat(node, I, Name); .create_agent(Name, "node.asl") };
    for (.range(I, 1, N)) { .concat(node, I, Name); .concat(node, I mod N + 1, Next); .send(Name, tell, next(Next)) };
    .wait(100); .send(node1, achieve, pass(6, [])).
+finished(Trail)[source(S)] <- .reverse(Trail, R); .print(S, " ended ", R); .stopMAS.
