capability say(_).
commit when(rain, do(2, say(early))).
commit when(weather(W), do(6, say(W))).
!day.
+!day <- .wait(400); +rain; +weather(wet).
+!say(Word) <- .now(T); .print(T, " ", Word).

//> 6 wet
