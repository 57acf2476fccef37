// A query has a solution for each way its annotations match.
news(1)[source(ann), source(bo)].
!go.
+!go <- .print(.count(news(_))); .findall(S, news(_)[source(S)], L); .print(L);
    .findall([S, T], news(_)[source(S), source(T)], M); .print(M).

//> 1
//> [ann,bo]
//> [[ann,bo]]
