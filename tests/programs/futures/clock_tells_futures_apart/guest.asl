mind foresight(solve_m).
!visit.
+!visit <- !dawdle; !enter.
+!dawdle <- .wait(1000).
+!dawdle <- .wait(9000).
+!enter : .time(_, _, Second) & Second > 5 <- .print("let in").
