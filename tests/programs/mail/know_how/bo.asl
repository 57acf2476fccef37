+!knit(hat) <- .print(hat).
+!knit(X) <- .print(knitting, X).
+!sing : false.
-!sing <- .print(forgotten).
