// `for` reads the live beliefs, one candidate ahead of its body.
egg(1). egg(2). egg(3).
!go.
+!go <- for (egg(X)) { .print(X); -egg(2); -egg(3) }.

//> 1
//> 2
