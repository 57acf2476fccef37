behaviour hush : alarm.
behaviour work <- do(a); do(b); do(c).
