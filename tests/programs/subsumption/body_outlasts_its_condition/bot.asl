ready.
behaviour work : ready <- -ready; do(a); do(b); do(c).
behaviour hush : alarm.
