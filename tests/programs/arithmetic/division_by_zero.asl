// Dividing by zero gives a value and does not fail the plan.
!go.
+!go <- .print(5 mod 0); .print(1 / 0); .print(-1 / 0); .print(0 / 0).

//> NaN
//> Infinity
//> -Infinity
//> NaN
