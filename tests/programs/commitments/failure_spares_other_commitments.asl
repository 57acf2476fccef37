capability fall. capability rise.
commit do(1, fall).
commit do(2, rise).
+!fall <- .fail.
+!rise <- .print(up).

//> up
//! fall
