// An intention whose motive is false never takes a step.
intention fed[motive(hungry)].
+!fed <- .now(T); .print(T); +fed.
!fast.
+!fast <- .wait(300); +hungry.
//> 3
