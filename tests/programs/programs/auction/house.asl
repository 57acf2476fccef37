lots([vase, clock, rug]).
best(Lot, Who, Price) :- .findall(offer(P, A), bid(Lot, P)[source(A)], Offers) & .max(Offers, offer(Price, Who)).
all_in(Lot) :- .count(bid(Lot, _)[source(_)], 3).
!open.
+!open : lots(Lots) <- for (.member(Lot, Lots)) { !sell(Lot) }; !takings; .stopMAS.
+!sell(Lot) <- .broadcast(tell, on_sale(Lot)); .wait(all_in(Lot)); ?best(Lot, Who, Price);
    .print(Lot, " goes to ", Who, " for ", Price); +sold(Lot, Price);
    .send(Who, askOne, pay(Price, _), pay(_, Left)); .print(Who, " has ", Left, " left"); .abolish(bid(Lot, _)).
+!takings <- .findall(P, sold(_, P), Ps); .print("total ", math.sum(Ps), ", mean ", math.average(Ps)).
