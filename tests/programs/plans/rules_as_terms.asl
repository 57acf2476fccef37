// A rule can be added, listed and removed as a term.
rain.
!go.
+!go <- R = { wet(lawn) :- rain }; +R; ?wet(W); .print(W); .relevant_rules(wet(_), L); .length(L, N); .print(N);
    -{ wet(lawn) :- rain }; .eval(T, wet(_)); .print(T).

//> lawn
//> 1
//> false
