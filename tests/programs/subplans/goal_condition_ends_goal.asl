// A goal with a condition ends as soon as the condition holds.
!go. !tap.
+!go <- !fill; .print(after).
+!fill <: full <- .print(filling); .wait(400); .print(never).
+!tap <- .wait(40); +full.

//> filling
//> after
