// An annotated variable takes the bare term, and its tail takes the annotations.
!go.
+!go <- Y[|T] = tea[hot, sweet]; .print(Y, " ", T); Z[size(S)] = cup(1)[size(3), red]; .print(Z, " ", S);
    W = pot; V = W[lid]; .print(V).

//> tea [hot,sweet]
//> cup(1) 3
//> pot[lid]
