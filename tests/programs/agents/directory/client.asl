!go.
+!go <- .df_subscribe(bread); .wait(200); .df_search(bread, A); .print(A); .send(baker, achieve, retire); .wait(100);
    .df_search(bread, B); .print(B); .stopMAS.
+provider(Who, What)[source(S)] <- .print(provider(Who, What), " ", S).
