// A failing branch fails the goal that forked.
!go.
+!go <- !both; .print(after); .wait(200); .print(end).
+!both <- (.wait(20); .fail) |&| (.wait(100); .print(other)); .print(joined).
-!both <- .print(handled).

//> handled
//> after
//> end
