mind foresight(solve_m).
!cake. !omelette.
+!cake : .member(Binder, [egg, oil]) <- use(Binder); .print("cake with ", Binder).
+!omelette <- .wait(500); use(egg); .print(omelette).
