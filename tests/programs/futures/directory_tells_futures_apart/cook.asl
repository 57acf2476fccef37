mind foresight(solve_m).
!start.
+!start <- !enrol; !check.
+!enrol <- .df_register(butcher).
+!enrol <- .df_register(baker).
+!check : .df_search(baker, [_]) <- .print(baker).
