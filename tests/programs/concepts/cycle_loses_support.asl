// Instances that only support each other go with their last support from outside.
pipe(tap, a). pipe(a, b). pipe(b, c). pipe(c, a).
concept fed(X) : pipe(tap, X).
concept fed(Y) : fed(X) & pipe(X, Y).
!main.
+!main <- !show; +pipe(tap, c); -pipe(tap, a); !show; -pipe(tap, c); !show.
+!show <- .setof(X, fed(X), L); .print(L).
//> [a,b,c]
//> [a,b,c]
//> []
