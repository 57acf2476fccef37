skill visit[objective(inside)] <- enter.
+inside <- .print(in).
