// The steps between two deliberations: 1 is cautious. No way is longer than 38, so 40 is as bold as can be.
param boldness(40).
// The ticks that a deliberation takes.
param planning(2).
// Whether it notices, between deliberations, that its hole has closed.
param alert(false).

mind intentions[boldness(Steps), price(Ticks), alert] : alert(true) & boldness(Steps) & planning(Ticks).
mind intentions[boldness(Steps), price(Ticks)] : boldness(Steps) & planning(Ticks).

// The motive binds where the agent is, so each deliberation rates the holes from there.
intention at(X, Y)[motive(hole(X, Y, Score) & at(MX, MY)), rating(Score / (math.abs(X - MX) + math.abs(Y - MY)))]
    : hole(X, Y, _).

// The plan goes all the way. One that ended after each step would make the agent deliberate after each.
+!at(X, Y) : at(X, Y).
+!at(X, Y) : at(MX, MY) & math.abs(X - MX) > math.abs(Y - MY) <- move((X - MX) / math.abs(X - MX), 0); !at(X, Y).
+!at(X, Y) : at(_, MY) <- move(0, (Y - MY) / math.abs(Y - MY)); !at(X, Y).
