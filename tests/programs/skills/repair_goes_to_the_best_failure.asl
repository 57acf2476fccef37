// Both decompositions lack something. The one that would be worth more is repaired.
mind skills[nominate([travel])].
skill travel[objective(there), value(10)] : has(bike) <- go(bike).
skill travel[objective(there), value(50)] : has(car) <- go(car).
skill hire(Thing)[objective(has(Thing))] <- pay(Thing).
+!pay(Thing) <- .print("hire ", Thing); +has(Thing).
+!go(Thing) <- .print("go by ", Thing); +there.
//> hire car
//> go by car
