price(3).
