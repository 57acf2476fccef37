// Contexts after the first that holds are not evaluated.
!go.
+!go : .print(first) & false.
+!go : .print(second) <- .print(body).
+!go : .print(third).

//> first
//> second
//> body
