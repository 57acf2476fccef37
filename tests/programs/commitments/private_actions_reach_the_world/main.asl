capability ring(_).
commit do(2, ring(a)).
commit do(2, ring(b)).
