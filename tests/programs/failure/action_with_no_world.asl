// With no world, an action fails before the next step of any intention, so its event comes first.
!act. !count.
+!act <- .print(a); .print(b); jump.
-!act[error(E)] <- .print(E).
+!count <- .print(1); !!other; .print(2); .print(3).
+!other <- .print(other).

//> a
//> b
//> 1
//> 2
//> action_failed
//> 3
//> other
