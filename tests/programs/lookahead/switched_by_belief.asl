// The mind is on only while its condition holds.
mind lookahead([1]) : awake.
operator yawn.
!main.
+!main <- .wait(100); .print(morning); +awake.
+!yawn <- .print(yawn); -awake.
//> morning
//> yawn
