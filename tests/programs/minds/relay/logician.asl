mind deduction([stamp, hand_on]) : baton & not passed.
~do(stamp) :- stamped.
+!hand_on <- .send(reflex, tell, baton); +passed.
