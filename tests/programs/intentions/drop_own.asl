// An intention can drop itself, and no handler runs.
!go.
+!go <- !quit; .print(never).
+!quit <- .print(leaving); .drop_intention(go); .print(never).
-!go <- .print(never).

//> leaving
