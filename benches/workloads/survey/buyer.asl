// Broadcast and askAll: each day the buyer names a budget, and asks every shop for what it buys.
!start.

+!start <- .wait(.count(open[source(_)], 50)); .findall(S, open[source(S)], Shops); !day(100, Shops, 0).

+!day(0, _, Total) <- .print("offers ", Total); .stopMAS.
+!day(Day, Shops, Total)
   <- .broadcast(tell, budget(Day mod 40));
      !ask(Shops, 0, Offers);
      .broadcast(untell, budget(Day mod 40));
      !day(Day - 1, Shops, Total + Offers).

+!ask([], Offers, Offers).
+!ask([Shop|Shops], SoFar, Offers)
   <- .send(Shop, askAll, offer(_, _), Answers); !ask(Shops, SoFar + .length(Answers), Offers).
