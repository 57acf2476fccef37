// The repair's head is bound only by its requirements.
mind skills[nominate([dine])].
food(apple, 10). food(pie, 20).
skill dine[objective(fed)] : has(_) <- eat.
skill get(Food)[objective(has(Food)), value(Worth)] : food(Food, Worth) <- grab(Food).
+!grab(Food) <- .print(Food); +has(Food).
+!eat <- .print(eat); +fed.
//> pie
//> eat
