// Each solution is adopted. Ratings decide the order, and of equals the first adopted goes first.
chore(dust, 1). chore(cook, 5). chore(wash, 1). chore(nap, -2).
intention done(Chore)[rating(Need)] : chore(Chore, Need).
+!done(Chore) <- .print(Chore); +done(Chore).
//> cook
//> dust
//> wash
//> nap
