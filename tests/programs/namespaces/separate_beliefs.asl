// Beliefs, rules and events of one name are separate in each namespace.
barn::count(1). count(2).
barn::double(D) :- barn::count(N) & D = 2 * N.
!go.
+!go <- +shed::count(3); ?count(A); ?barn::double(B); ?default::count(C); .print(A, B, C); .setof(NS, NS::count(_), L); .print(L).
+shed::count(N) <- .print(shed, N).
+NS::count(N) <- .print(other, NS, N).

//> otherdefault2
//> otherbarn1
//> shed3
//> 222
//> [barn,default,shed]
