// `for` visits facts appended by its body, unless it had already run out.
egg(1). egg(2). hen(1).
!go.
+!go <- for (egg(X)) { .print(X); if (X < 10) { +>egg(X + 10) } };
    for (hen(Y)) { .print(hen(Y)); if (Y < 10) { +>hen(Y + 10) } }.

//> 1
//> 2
//> 11
//> 12
//> hen(1)
