// Numbers sort before strings, lists, literals and variables; a name counts before an arity.
!go.
+!go <- .sort([b, a(1, 1), "s", 3, [1], X], [A, B, C, D, E, F]); .print([A, B, C, D, E]);
    .sort([f(2), f(1, 0), ~f(1), f, [2], [1, 1], [], "B", "a", -1], L); .print(L).

//> [3,"s",[1],a(1,1),b]
//> [-1,"B","a",[],[1,1],[2],f,f(1,0),f(2),~f(1)]
