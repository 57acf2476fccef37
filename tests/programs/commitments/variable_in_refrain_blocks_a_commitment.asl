capability say(_).
commit refrain(do(_, say(secret))).
commit do(2, say(secret)).
commit do(2, say(hello)).
+!say(Word) <- .print(Word).
+declined(_, Action) <- .print("declined ", Action).

//> declined do(2,say(secret))
//> hello
