temporal pick : start <- p & (~p | q).
+~p <- .print(both).
+q <- .print(q).

//> q
