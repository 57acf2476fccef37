// A subskill's requirements may bind an argument that its caller leaves open.
food(apple).
skill dine[objective(fed)] <- get(_); chew.
skill get(Food)[objective(has(Food))] : food(Food) <- grab(Food).
+!grab(Food) <- .print(Food); +has(Food).
+!chew <- .print(chew); +fed.
//> apple
//> chew
