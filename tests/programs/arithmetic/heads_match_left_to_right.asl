// An expression in a plan's head can use only the variables to its left.
!go.
+!go <- !up(1, 2); !down(2, 1).
+!up(X, X + 1) <- .print(matched).
+!down(X + 1, X) <- .print(matched).
+!down(_, _) <- .print(unmatched).

//> matched
//> unmatched
