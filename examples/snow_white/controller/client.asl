!work.

// The controller broadcasts signals, which raise events and leave no belief behind.
+!work : .my_name(Me)
    <- for (.range(Job, 1, 2)) {
           .send(controller, signal, ask(Me));
           .wait({ +give(Me) });
           .now(Tick); .print("job ", Job, " in tick ", Tick)
       }.
