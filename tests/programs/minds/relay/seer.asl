mind foresight(solve_m).
+baton <- !pass.
+!pass <- stamp; stamp.
+!pass <- stamp; .send(searcher, tell, baton).
