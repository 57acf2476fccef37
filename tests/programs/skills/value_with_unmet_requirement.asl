// A skill whose requirement binds its value is nominated, and repaired, all the same.
mind skills[nominate([sell])].
skill sell[objective(sold), value(Price)] : stocked & price(Price) <- do(sold).
skill stock[objective(stocked)] <- do(stocked).
price(30).
+!do(What) <- .print(What); +What.
//> stocked
//> sold
