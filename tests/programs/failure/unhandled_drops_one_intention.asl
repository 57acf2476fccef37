// A failure with no handler is reported, and other intentions go on.
!bad. !good.
+!bad <- .fail; .print(never).
+!good <- .wait(20); .print(alive).

//> alive
//! +!bad
