// Recursive goals restack a tower of blocks.
on(c, a). on(a, table). on(b, d). on(d, table).
clear(table).
clear(B) :- not on(_, B).
stacked([B]) :- on(B, table).
stacked([A, B | Rest]) :- on(A, B) & stacked([B | Rest]).
!stack([a, b, c, d]).
+!stack(T) : stacked(T) <- .print(T, " stands").
+!stack([B]) <- !put(B, table).
+!stack([A, B | Rest]) <- !stack([B | Rest]); !put(A, B).
+!put(A, B) <- !free(A); !free(B); ?on(A, Old); -on(A, Old); +on(A, B).
+!free(B) : clear(B).
+!free(B) : on(Top, B) <- !put(Top, table).
+on(A, B) : .intend(stack(_)) <- .print(A, " onto ", B).

//> [d] stands
//> b onto table
//> c onto d
//> b onto c
//> a onto b
