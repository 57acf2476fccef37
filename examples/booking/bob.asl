{ include("traveller.asl") }

commit request(0, airline, do(12, board(bob))).
commit unrequest(6, airline, do(12, board(bob))).
