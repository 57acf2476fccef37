!go.
+!go <- .send([seller1, seller2], askOne, name(_), L); .sort(L, S); .print(S); .stopMAS.
