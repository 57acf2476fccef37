// Sending to an agent that does not exist fails the plan.
!go.
+!go <- .send(nobody, tell, hello); .print(sent).
-!go[error(E)] <- .print(E).

//> receiver_not_found
