// Creating and killing agents: one is hired for each job, and dismissed when it reports.
!hire(300, 0).

+!hire(0, Sum) <- .print("total ", Sum); .stopMAS.
+!hire(Job, Sum)
   <- .concat("temp", Job, Name);
      .create_agent(Name, "temp.asl");
      .send(Name, askOne, result(Job, _), result(_, Value));
      .kill_agent(Name);
      !hire(Job - 1, Sum + Value).
