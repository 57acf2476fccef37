// A rule with no condition maintains its goal.
intention lit.
+!lit <- .now(T); .print(match, T); +lit.
!blow.
+!blow <- .wait(400); -lit.
//> match0
//> match4
