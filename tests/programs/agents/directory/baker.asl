!open.
+!open <- .wait(80); .df_register(bread).
+!retire <- .df_deregister(bread).
