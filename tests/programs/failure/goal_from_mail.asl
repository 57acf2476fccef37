// A goal that came by mail has its failure plan, which sees the sender.
!go.
+!go <- .send(self, achieve, lift); .wait(30); .send(self, achieve, fly).
+!lift <- .fail.
-!lift[source(S), error(E)] <- .print(S, " ", E).
-!fly[error(E)] <- .print(E).

//> self ia_failed
//> no_relevant
