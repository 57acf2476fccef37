price(tea, 3). price(milk, 2). price(cake, 12). price(jam, 6). price(ham, 18).
price(pot, 35). price(cup, 9). price(rice, 4). price(wine, 27). price(soap, 5).
offer(Item, Price) :- budget(Most) & price(Item, Price) & Price <= Most.

!start.
+!start <- .send(buyer, tell, open).
