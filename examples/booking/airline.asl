param seats(2).

// Timed beliefs: each holds from its tick until a later one contradicts it.
since(0, fog). since(9, ~fog).

// This is tested when the time comes, so a promise to a traveller who is late lapses.
capability board(Who) : at_gate(Who).

// Its commitments are the only record of who has a seat, so an `unrequest` frees one.
has_room(Time) :- seats(Seats) & .count(committed(_, do(Time, board(_)))) < Seats.

commit do(Time, board(Who))[on(request(Who, do(Time, board(Who)))), to(Who)]
    : not believes(Time, fog) & has_room(Time).

// Rules fire in source order, so these two see what the one above has decided.
commit inform(now, Who, booked(Time))[on(request(Who, do(Time, board(Who))))]
    : committed(Who, do(Time, board(Who))).
commit inform(now, Who, refused(Time))[on(request(Who, do(Time, board(Who))))]
    : not committed(Who, do(Time, board(Who))).

commit inform(now, Who, ~booked(Time))[on(unrequest(Who, do(Time, board(Who))))].

+lapsed(Who, do(Time, board(_))) <- .print("flight ", Time, " leaves without ", Who).
