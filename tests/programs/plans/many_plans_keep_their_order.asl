// Many plans for one trigger are indexed. One with a variable keeps its place among them, and changes show at once.
!go.
+!go <- for (.range(I, 1, 20)) { .add_plan({ +!pick(I, R) : I mod 2 == 0 <- R = even }) };
        .add_plan({ +!pick(N, R) : N < 10 <- R = small });
        for (.range(I, 1, 20)) { .add_plan({ +!pick(I, R) <- R = odd }) };
        !pick(4, A); !pick(5, B); !pick(15, C); !pick(Any, D);
        .add_plan({ @late +!pick(4, R) <- R = late }, self, begin); !pick(4, E);
        .remove_plan(late); !pick(4, F);
        .print([A, B, C, Any, D, E, F]).

//> [even,small,odd,2,even,late,even]
