{ include("traveller.asl") }

// He asks late, just as Bob's seat has come free.
commit request(7, airline, do(12, board(cy))).
