mind foresight(none).
price(beef, 9). price(rice, 2). price(beans, 2).
!cook.
+!cook <- !tie; !undercut; !shop.

@[preference(0.1)] +!tie <- .print(dearer).
+!tie <- .print(plain).
@[preference(1), cost(0)] +!tie <- .print(later).

+!undercut <- .print(plain).
@[cost(0.9)] +!undercut <- .print(cheap).

@[cost(Price)] +!shop : price(Food, Price) <- .print(Food).
