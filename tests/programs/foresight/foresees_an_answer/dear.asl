price(9).
