purse(100).
share(0.5) :- .my_name(bidder1).
share(0.4) :- .my_name(bidder2).
share(0.3).
+on_sale(Lot)[source(House)] : purse(M) & share(S) <- .send(House, tell, bid(Lot, math.round(M * S))).
@[atomic] +?pay(Price, Left) : purse(M) <- Left = M - Price; -+purse(Left).
