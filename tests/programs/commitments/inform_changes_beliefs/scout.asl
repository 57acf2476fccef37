commit inform(1, base, open).
commit inform(4, base, ~open).
