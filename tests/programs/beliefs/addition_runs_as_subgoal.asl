// The plan for `+b` runs inside the caller's intention, and that for `++b` in its own.
!go.
+!go <- !inside; !outside.
+!inside <- +crack; .print(never).
-!inside <- .print("caller failed").
+!outside <- ++dent; .print("caller goes on").
+crack <- .fail.
+dent <- .wait(20); .print(dent).

//> caller failed
//> caller goes on
//> dent
