// The best step that applies goes first, wherever it is written.
mind skills[nominate([dress])].
worth(socks, 10). worth(hat, 30). worth(shirt, 20). worth(shoes, 99).
ready(Thing) :- Thing \== shoes | on(socks).
skill dress[objective(on(socks) & on(hat) & on(shirt) & on(shoes))] <- wear(socks) |&| wear(shoes) |&| wear(shirt) |&| wear(hat).
skill wear(Thing)[objective(on(Thing)), value(Worth)] : worth(Thing, Worth) & ready(Thing) <- put_on(Thing).
+!put_on(Thing) <- .print(Thing); +on(Thing).
//> hat
//> shirt
//> socks
//> shoes
