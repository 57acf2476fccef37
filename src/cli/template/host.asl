// Pours for whoever asks, and boils the kettle when it is empty.

cups(0).

@pour[atomic]
+!pour[source(Guest)] : cups(N) & N > 0
   <- -+cups(N - 1);
      .send(Guest, tell, served(tea)).

+!pour[source(Guest)]
   <- !boil;
      !pour[source(Guest)].

@boil[atomic]
+!boil : cups(0)
   <- .print("the kettle is on");
      .wait(180000);
      -+cups(4).

+!boil.
