mind foresight(solve_m).
!cake. !roast.
+!cake : .member(Binder, [egg, oil]) <- use(Binder); .print("cake with ", Binder).
+!roast <- use(beef).
-!roast[error(future_issue(_))] <- .print("no roast").
