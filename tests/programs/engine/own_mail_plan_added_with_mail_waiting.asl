// An agent that gains a kqml_received plan while a question waits behind its events still answers.
!go.
+!go
   <- .create_agent(clerk);
      .send(clerk, tellHow, "+!hire <- .add_plan({ +!kqml_received(_, shout, _, _) <- true }); +hired.");
      .send(clerk, achieve, [hire, hire, hire]);
      .send(clerk, askAll, missing(_), Answers);
      .print(Answers);
      .send(clerk, askOne, hired, Answer);
      .print(Answer).
//> []
//> hired[source(clerk)]
