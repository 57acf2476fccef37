// One agent asks another 100,000 questions, each after the last answer.
!ask(100000, 0).

+!ask(0, Sum) <- .print("sum ", Sum); .stopMAS.
+!ask(N, Sum)
   <- .send(server, askOne, square(N mod 10, _), square(_, S));
      !ask(N - 1, Sum + S).
