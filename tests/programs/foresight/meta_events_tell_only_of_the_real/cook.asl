mind foresight(solve_m).
!dine.
+!dine <- fry.
+!dine <- boil.
^!dine[state(State)] : State == finished | State == failed <- .print(State).
