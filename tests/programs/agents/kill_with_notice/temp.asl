+jag_shutting_down(T) <- .print(notice, T).
