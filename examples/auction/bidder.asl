purse(100).

+for_sale(Lot)[source(Auctioneer)] : purse(Money) & Money > 0
   <- .wait(math.random(30000));
      Price = math.ceil(math.random(Money));
      .print("I bid ", Price);
      .send(Auctioneer, tell, bid(Lot, Price)).

+won(_, Price) : purse(Money) <- -+purse(Money - Price).
