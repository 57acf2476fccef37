mind foresight(solve_m).
!staff.
+!staff <- .create_agent(hand, "idler.asl"); .wait(done); .print("hired an idler").
+!staff <- .create_agent(hand, "worker.asl"); .wait(done); .print("hired a worker").
