param size(4000).
mind deduction([water(_), mow, leave]) : planted.
do(water(Plant)) :- dry(Plant) & not cactus(Plant).
~do(mow) :- planted.
!start.

+!start : size(N) <- for (.range(I, 1, N)) { +dry(I) }; +planted.
+!water(Plant) <- -dry(Plant); +wet(Plant).
+!leave <- .print(done); .stopMAS.
