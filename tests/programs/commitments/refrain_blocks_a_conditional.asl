capability say(_).
commit when(true, do(2, say(secret))).
commit when(true, do(2, say(hello))).
commit refrain(do(2, say(secret))).
+!say(Word) <- .print(Word).

//> hello
