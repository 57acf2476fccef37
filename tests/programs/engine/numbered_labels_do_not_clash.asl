// A plan that comes with another agent's automatic label is taken, though that label is in use here.
!go.
+!go
   <- .create_agent(cook);
      .send(cook, tellHow, "+!stir <- .print(stirring).");
      .send(cook, askHow, {+!stir}, Plans);
      .add_plan(Plans);
      !stir.
//> stirring
