// A goal whose condition holds from the start ends early.
full.
!go.
+!go <- !fill; .print(after).
+!fill <: full <- .print(one); .print(two); .print(three).

//> after
