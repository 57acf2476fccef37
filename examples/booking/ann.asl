{ include("traveller.asl") }

// A rule with no conditions is an initial commitment. She does not know about the fog.
commit request(0, airline, do(6, board(ann))).
