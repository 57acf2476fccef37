mind foresight(none).
!dine.
@[preference(0), cost(4)] +!dine <- .print(roast).
@[preference(1), cost(2)] +!dine <- .print(soup).
@[preference(5), cost(0)] +!dine <- .print(toast).
