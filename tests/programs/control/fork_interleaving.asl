// The branches of a fork take steps in turn.
!go.
+!go <- (.print(a1); .print(a2); .print(a3)) |&| (.print(b1); .print(b2)); .print(joined).

//> a1
//> b1
//> a2
//> b2
//> a3
//> joined
