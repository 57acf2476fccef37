// What the travellers have in common. A flight is known by the tick at which it leaves.

capability walk_to_gate.

// Conditional, because the booking may be gone by then.
commit when(booked(Time), do(Start, walk_to_gate))[on(inform(airline, booked(Time)))] : Start = Time - 2.

commit request(now, airline, do(Next, board(Me)))[on(inform(airline, refused(Time)))]
    : .my_name(Me) & Next = Time + 6 & Next <= 24.

// What an agent is informed of is a belief like any other, so plans can react to it.
+booked(Time) <- .print("I have a seat on flight ", Time).
+refused(Time) <- .print("no seat on flight ", Time).
+~booked(Time) <- .print("I have given up my seat on flight ", Time).
