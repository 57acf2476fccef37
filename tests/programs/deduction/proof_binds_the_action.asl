// A proof binds the variables of a listed action. The second pass skips one that has any.
mind deduction([wash(_), rest]).
dirty(cup). dirty(pan).
do(wash(Thing)) :- dirty(Thing).
+!wash(Thing) <- -dirty(Thing); .print(Thing).
+!rest <- .print(rest); .stopMAS.
//> cup
//> pan
//> rest
