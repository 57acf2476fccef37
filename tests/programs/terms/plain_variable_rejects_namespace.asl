// A plain variable does not unify with a literal of another namespace.
!go.
+!go <- if (X = farm::hen(1)) { .print(unified) } else { .print(refused) }; A::B = farm::hen(1); .print(A, " ", B).

//> refused
//> farm hen(1)
