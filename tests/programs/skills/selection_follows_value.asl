// Both stay intended, and each tick goes to the one that is now worth more.
need(eat, 35). need(drink, 30).
skill meet(Need)[start(need(Need, _)), objective(need(Need, Left) & Left <= 10), value(Level)] : need(Need, Level) <- ease(Need).
+!ease(Need) : need(Need, Level) <- .print(Need, " ", Level); -need(Need, _); +need(Need, Level - 10).
//> eat 35
//> drink 30
//> eat 25
//> drink 20
//> eat 15
