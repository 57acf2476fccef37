// Failure stops at the first goal whose name has a handler, even if that handler does not match.
!go.
+!go <- .print(begun); !dig(1); .print(never).
+!dig(_) <- .fail.
-!dig(2) <- .print(inner).
-!go <- .print(outer).

//> begun
//! dig
