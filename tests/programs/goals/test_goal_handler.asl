// A `-?` plan handles the failure of a `+?` plan.
!go.
+!go <- ?size(S); .print(S).
+?size(_) <- .fail.
-?size(0) <- .print(handled).
-!go <- .print(outer).

//> handled
//> 0
