lot(teapot). lot(clock). lot(atlas).

!sell_all.

+!sell_all <- for (lot(Lot)) { !sell(Lot) }.

+!sell(Lot)
   <- .print("who wants the ", Lot, "?");
      .broadcast(tell, for_sale(Lot));
      .wait(60000);
      .findall(offer(Price, Bidder), bid(Lot, Price)[source(Bidder)], Offers);
      .sort(Offers, Rising);
      .reverse(Rising, Falling);
      !award(Lot, Falling).

+!award(Lot, [offer(_, Winner), offer(Price, _) | _])
   <- .print("the ", Lot, " goes to ", Winner, " for ", Price);
      .send(Winner, tell, won(Lot, Price)).

+!award(Lot, _) <- .print("too few bids for the ", Lot).
