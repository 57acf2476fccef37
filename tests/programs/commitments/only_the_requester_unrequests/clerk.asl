capability say(_).
commit Action[on(request(From, Action)), to(From)].
+!say(Word) <- .print(Word).
