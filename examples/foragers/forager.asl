{ include("common.asl") }

param cooperate(true).

// Belief rules. `within_call` includes the forager itself.
concept engaged : contract(_, _).
concept meal(X, Y) : contract(X, Y) | resource(X, Y, 1) & not engaged.
concept feast(X, Y, Cost) : cooperate(true) & resource(X, Y, Cost) & Cost > 1 & .count(within_call(_)) >= Cost.

steps_to(X, Y, math.max(math.abs(X - MX), math.abs(Y - MY))) :- me_in(MX, MY).

// Intention adoption rules. Distance is in the motive, so that a rating follows it: of two alike, the nearer wins.
intention eaten(X, Y)[motive(meal(X, Y) & me_in(X, Y)), rating(9)] : me_in(X, Y) & meal(X, Y).
intention me_in(X, Y)[motive(meal(X, Y) & steps_to(X, Y, Steps)), rating(7 - Steps / 100)] : meal(X, Y).
intention advertised(X, Y)[motive(feast(X, Y, Cost) & not engaged), rating(6 - Cost)] : feast(X, Y, Cost).
intention explored[rating(1)].

// Strategies. One step is enough: a plan that ends short of its goal starts again.
+!me_in(X, Y) : me_in(MX, MY) & towards(MX, X, DX) & towards(MY, Y, DY) <- move(DX, DY).
towards(From, To, Step) :- Step = math.max(-1, math.min(1, To - From)).

+!eaten(X, Y) <- eat(X, Y).
-!eaten(_, _)[error(action_failed)].   // The others are still on their way.

// Nobody ever believes `explored`, so it is there whenever nothing better is.
+!explored : me_in(MX, MY) & size(Size)
    <- .pick(.range(X, math.max(0, MX - 75), math.min(Size - 1, MX + 75)));
       .pick(.range(Y, math.max(0, MY - 75), math.min(Size - 1, MY + 75)));
       while (not me_in(X, Y)) { !me_in(X, Y) }.

// The contract net: advertise, wait for bids, and award the resource to the nearest bidders.
+!advertised(X, Y) : feast(X, Y, Cost)
    <- .abolish(bid(_));
       .findall(Who, within_call(Who), Hearers); .send(Hearers, achieve, bid_for(X, Y));
       .wait(10);
       .setof([Steps, Who], bid(Steps)[source(Who)], Bids);
       .findall(Who, .nth(Place, Bids, [_, Who]) & Place < Cost, Team);
       // One step awards to all, because the leader's own award takes away the motive of this plan.
       if (.length(Team, Cost)) { .send(Team, achieve, join(X, Y)) };
       ++advertised(X, Y).

// A while later it may try again. `++` gave this an intention of its own, which outlives the plan above.
+advertised(X, Y) <- .wait(1000); -advertised(X, Y).

// The bidder's side is plain plans, which answer mail whatever the forager intends.
// It has one bid out at a time, so that two leaders cannot both count on it.
@[atomic]
+!bid_for(X, Y)[source(Leader)] : not meal(_, _) & not bidding & steps_to(X, Y, Steps)
    <- ++bidding; .send(Leader, tell, bid(Steps)).
+!bid_for(_, _).
+bidding <- .wait(15); -bidding.

// A contract lasts until the resource is seen to be gone, or for 100 ticks.
+!join(X, Y) <- +contract(X, Y); .wait(gone(X, Y), 10000, _); -contract(X, Y).
gone(X, Y) :- not resource(X, Y, _) & steps_to(X, Y, Steps) & sight(Radius) & Steps <= Radius.
