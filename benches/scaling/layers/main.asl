param size(200).
mind layers([reflex, thought]).
behaviour swat(Fly)[layer(reflex)] : near(Fly) <- -near(Fly).
intention read(Page)[layer(thought)] : page(Page).
suppress read(_)[layer(reflex)].
censor swat(wasp).
page(1). near(wasp).

+!read(Page) : size(Page) <- .print(done); .stopMAS.
@turn[atomic]
+!read(Page) <- -+page(Page + 1); +near(Page); +read(Page).
