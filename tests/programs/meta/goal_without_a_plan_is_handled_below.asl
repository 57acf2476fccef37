// A goal with no applicable plan goes on executing if a goal below it has a failure plan.
!m.
+!m <- !g(0).
+!g(1).
-!m <- .print(handled).
^!g(_)[state(S)] : .term2string(S, Text) & .substring(Start, Text, 0, 4) <- .print(Start).

//> pend
//> fail
//> exec
//> handled
