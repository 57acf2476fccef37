// Two solutions for one goal make one intention.
asks(ann, tea, 1). asks(bo, cake, 2). asks(cy, tea, 3).
intention made(Dish)[rating(Tip)] : asks(_, Dish, Tip).
+!made(Dish) <- .print(Dish); +made(Dish).
//> tea
//> cake
