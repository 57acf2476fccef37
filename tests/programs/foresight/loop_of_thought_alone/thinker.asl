mind foresight(solve_m).
!decide.
+!decide <- while (true) { +doubt; -doubt }.
+!decide <- !decide.
+!decide <- .print(decided).
