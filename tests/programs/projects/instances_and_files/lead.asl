!go.
+!go <- .wait(200); .setof(S, here[source(S)], L); .print(L); .stopMAS.
