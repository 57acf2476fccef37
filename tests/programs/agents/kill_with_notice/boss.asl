!go.
+!go <- .wait(30); .kill_agent(temp, 300); .wait(600); .all_names(L); .print(L); .stopMAS.
