+!enrol : .my_name(Me) <- .df_register(work); .df_register(Me).
