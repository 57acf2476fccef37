commit do(1, sing).
+!sing <- .print(la).

//! sing
