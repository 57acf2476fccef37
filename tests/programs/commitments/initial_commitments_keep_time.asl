capability say(_).
commit do(5, say(late)).
commit do(2, say(early)).
commit say(at_once).
+!say(Word) <- .now(T); .print(T, " ", Word).

//> 0 at_once
//> 2 early
//> 5 late
