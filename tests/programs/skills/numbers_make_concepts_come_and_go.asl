// A change in a number makes a Boolean concept true or false, through a numeric one, and a skill follows it.
back(car, 50). front(me, 0).
concept gap(Car, Back - Front) : back(Car, Back) & front(me, Front).
concept close(Car) : gap(Car, Gap) & Gap < 20.
skill drop_back(Car)[start(close(Car)), objective(not close(Car))] <- brake.
+!brake : front(me, Front) <- .print(brake); -+front(me, Front - 6).
+close(Car) : gap(Car, Gap) <- .print("close at ", Gap).
-close(Car) : gap(Car, Gap) <- .print("clear at ", Gap).
!drive.
+!drive <- .wait(250); -+front(me, 40).
//> close at 10
//> brake
//> brake
//> clear at 22
