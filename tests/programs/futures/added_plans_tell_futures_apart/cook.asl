mind foresight(solve_m).
!dine.
+!dine <- !learn; !heat.
+!learn <- .add_plan({ +!heat <- .fail }).
+!learn <- .add_plan({ +!heat <- .print(boiled) }).
