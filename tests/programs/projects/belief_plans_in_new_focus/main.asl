!go.
+!go <- +bell; .print(caller).
+bell <- .wait(50); .print(bell); .stopMAS.
