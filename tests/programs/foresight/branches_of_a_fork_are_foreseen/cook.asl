mind foresight(solve_m).
!dinner.
+!dinner <- !cake |&| !omelette; .print(served).
+!cake : .member(Binder, [egg, oil]) <- use(Binder); .print("cake with ", Binder).
+!omelette <- .wait(500); use(egg).
