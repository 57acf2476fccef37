// A concept over `.truth` follows the beliefs and the conditions of declarations.
familiar X : seen(X).
fruit(fig). fruit(plum).
concept doubt(X) : fruit(X) & .truth(ripe(X), unknown).
!main.
+!main <- .wait(1); +ripe(fig); .wait(1); +seen(plum).
-doubt(X) : .truth(ripe(X), V) <- .print(X, " ", V).
//> fig true
//> plum false
