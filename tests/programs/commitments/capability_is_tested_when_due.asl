capability drive : fuel.
commit do(2, drive).
commit do(6, drive).
!refuel.
+!refuel <- .wait(400); +fuel.
+!drive <- .now(T); .print(T, " drove").
+lapsed(To, Action) <- .print(Action, " for ", To, " lapsed").

//> do(2,drive) for self lapsed
//> 6 drove
