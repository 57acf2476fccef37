!go.
+!go <- .print(arrived); .stopMAS.
