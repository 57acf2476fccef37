// A goal with no applicable plan gets its own handler.
!go.
+!go <- !fly(pig); .print(after); !!fly(cow).
+!fly(A) : wings(A).
-!fly(A)[error(E)] <- .print(A, " ", E).

//> pig no_applicable
//> after
//> cow no_applicable
