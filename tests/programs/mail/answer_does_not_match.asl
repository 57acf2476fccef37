// An answer that does not unify with the fourth argument fails the plan.
!go.
+!go <- .send(self, askOne, pet(X), pet(X)); .print(never).
-!go[error(E)] <- .print(E).

//> ask_failed
