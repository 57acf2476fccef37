{ include("traveller.asl") }

commit request(0, airline, do(12, board(dee))).

// She has promised herself a lie-in, and that overrules the walk to the gate.
commit refrain(do(10, walk_to_gate)).
