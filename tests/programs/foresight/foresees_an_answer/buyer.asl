mind foresight(solve_m).
!shop.
+!shop : .member(Seller, [dear, fair]) <- .send(Seller, askOne, price(_), price(Price)); Price < 5; .print("buys from ", Seller).
