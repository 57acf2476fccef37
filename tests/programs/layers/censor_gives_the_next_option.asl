// The layer's next option takes the place of a censored one.
dish(cake). dish(soup).
censor eat(cake).
behaviour eat(Dish) : dish(Dish) & not full <- .print(Dish); +full.
//> soup
