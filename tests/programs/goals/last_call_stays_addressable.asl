// A goal whose last step called another goal can still be dropped by name.
!go.
+!go <- !!outer; .wait(20); .drop_intention(outer); .wait(150); .print(end).
+!outer <- !inner.
+!inner <- .print(begun); .wait(100); .print(never).

//> begun
//> end
