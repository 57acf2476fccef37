!spin. !spin.
+!spin <- !spin.
+!report <- .findall(N, pin(N), L); .print(L); .stopMAS.
