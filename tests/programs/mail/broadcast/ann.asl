!go.
+!go <- .broadcast(tell, party); .wait(200); .setof(S, coming[source(S)], L); .print(L); .eval(T, party); .print(T); .stopMAS.
