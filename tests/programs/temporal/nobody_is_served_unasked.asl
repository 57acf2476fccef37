// The chapter's second rule rules out a gift that another rule would choose.
temporal not_unasked : weak_since(not ask(X), give(X) & not ask(X)) <- not give(X).
temporal story : start <- next(ask(ann)) & sometime(give(ann)) & sometime(give(bo)).
+give(X) <- .now(T); .print(T, " ", X).

//> 2 ann
