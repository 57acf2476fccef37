// No other intention runs during an atomic plan or its subgoals.
!a. !b.
+!a <- .print(a1); .print(a2); .print(a3); .print(a4).
@lock[atomic] +!b <- .print(b1); !sub; .print(b3).
+!sub <- .print(b2).

//> a1
//> b1
//> b2
//> b3
//> a2
//> a3
//> a4
