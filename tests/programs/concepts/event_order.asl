// The step's own events come first, then the instances that went, then those that came.
concept seen(X) : at(X).
at(1).
!main.
+!main <- .wait(1); .print(moving); -+at(2).
+at(2) <- .print(at(2)).
+seen(2) <- .print(seen(2)).
-seen(X) <- .print(lost(X)).
//> moving
//> at(2)
//> lost(1)
//> seen(2)
