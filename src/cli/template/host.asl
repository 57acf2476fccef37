// Pours for whoever asks, and boils the kettle when the pot is empty.

@pour[atomic]
+!pour[source(Guest)]
   <- !boil;
      fill_cup;
      .send(Guest, tell, served(tea)).

+!boil : cups(0)
   <- .print("the kettle is on");
      .wait(180000);
      brew.

+!boil.
