// Foresight declines the one request that would do harm.
mind foresight(solve_m).
problem injury : hurt.

capability lift(_).
commit Action[on(request(From, Action)), to(From)].
+!lift(Load) <- .print(Load); if (Load == piano) { +hurt }.
+declined(_, Action) <- .print("no ", Action).

!ask.
+!ask <- .send(self, request, do(3, lift(piano))); .send(self, request, do(4, lift(cup))).

//> no do(3,lift(piano))
//> cup
