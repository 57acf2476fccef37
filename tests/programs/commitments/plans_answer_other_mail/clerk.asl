capability file.
commit Action[on(request(From, Action)), to(From)].
+!file <- .print(filed).
