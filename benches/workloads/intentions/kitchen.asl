// Many intentions in one agent: 500 orders advance side by side.
served(0, 0).
!start.

@open[atomic]
+!start <- for (.range(Order, 1, 500)) { +stage(Order, 0); !!cook(Order) }.

+!cook(Order) : stage(Order, 60) <- -stage(Order, _); !serve(Order).
+!cook(Order) : stage(Order, S) <- -stage(Order, S); +stage(Order, S + 1); !cook(Order).

@serve[atomic]
+!serve(Order) : served(N, Sum)
   <- -+served(N + 1, Sum + Order);
      if (N + 1 == 500) { .print("served ", Sum + Order); .stopMAS }.
