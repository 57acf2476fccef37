// A low battery suspends a patrol, which goes on after charging.
charge(5).
!patrol([hall, lab, yard, shed, roof]).
+!patrol([]) : charge(C) <- .print("done with ", C).
+!patrol([Room | Rest]) <- !visit(Room); !patrol(Rest).
+!visit(Room) : charge(C) <- .print(Room); -+charge(C - 2); .wait(20).
+charge(C) : C < 2 & not .desire(recharge) <- !!recharge.
+!recharge <- .suspend(patrol(_)); .print(charging); .wait(50); -+charge(6); .resume(patrol(_)).

//> hall
//> lab
//> charging
//> yard
//> shed
//> roof
//> charging
//> done with 6
