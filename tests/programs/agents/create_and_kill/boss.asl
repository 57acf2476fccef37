!go.
+!go <- .create_agent(temp, "temp.asl"); .wait(100); .all_names(A); .sort(A, SA); .print(SA);
    .kill_agent(temp); .wait(400); .all_names(B); .print(B); .stopMAS.
