// Control rules do nothing in an agent of plain plans, and say so.
censor shout.
!go.
+!go <- .print(go).
//> go
//! does nothing without
