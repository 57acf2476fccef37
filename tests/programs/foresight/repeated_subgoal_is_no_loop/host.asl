mind foresight(one).
!greet.
+!greet <- !wave; !wave; for (.range(_, 1, 5)) { !wave }; !twice; .print("waved 9 times").
+!twice <- !wave; !wave.
+!wave <- wave.
