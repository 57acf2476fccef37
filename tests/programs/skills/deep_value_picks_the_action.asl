// Within a skill, the value of the primitive skill decides, and not that of the decomposition above it.
mind skills[nominate([dine])].
skill dine[objective(fed), value(90)] <- snack.
skill dine[objective(fed), value(10)] <- feast.
skill snack[objective(fed), value(5)] <- eat(crisps).
skill feast[objective(fed), value(50)] <- eat(roast).
+!eat(Food) <- .print(Food); +fed.
//> roast
