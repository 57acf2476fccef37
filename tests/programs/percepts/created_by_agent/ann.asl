!main.
+!main <- .create_agent(bo, "child.asl").
+present(bo) <- .print(welcome).
