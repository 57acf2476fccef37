// A handler that fails passes the failure to the next handler up.
!go.
+!go <- !meal; .print(fed).
+!meal <- !roast; .print(never).
+!roast <- .fail.
-!roast <- .print(burnt); .fail.
-!meal <- .print(sandwich).

//> burnt
//> sandwich
//> fed
