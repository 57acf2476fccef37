// A goal with a condition stays intended after its body ends, until the condition holds.
!go. !tap.
+!go <- !fill; .print(after).
+!fill <: full <- .print(body).
+!tap <- .wait(40); .eval(T, .intend(fill)); .print(T); +full.

//> body
//> true
//> after
