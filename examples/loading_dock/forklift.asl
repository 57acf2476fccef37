param cooperate(true).

// Control starts at the bottom, and goes up only when a layer has nothing to do, or fails.
mind layers([behaviour, plan, cooperative])[vertical] : cooperate(true).
mind layers([behaviour, plan])[vertical].

// The behaviour layer has only raw percepts. It handles boxes unasked.
behaviour load[layer(behaviour)] : beside(truck) & not carrying(_) <- lift.
behaviour unload[layer(behaviour)] : carrying(Label) & beside(Label) <- lower.
// This one waits to be called from above, as nothing down here can say which way to go.
behaviour step(Way)[layer(behaviour)] : .ground(Way) <- move(Way).

// The plan layer knows where things belong, and nothing of other forklifts.
knowledge place(_, _)[layer(plan)].
place(truck, 0). place(a, 5). place(b, 8). place(c, 10). place(d, 12).

concept errand(X) : carrying(Label) & place(Label, X) | not carrying(_) & place(truck, X).
intention at(X, 1)[layer(plan), motive(errand(X))] : errand(X).

// It moves by calling the layer below. If the world refuses a step, this layer fails.
+!at(X, 1) : at(X, 1).
+!at(X, 1) : at(_, 0) <- !step(south); !at(X, 1).
+!at(X, 1) : at(Here, 1) & Here < X <- !step(east); !at(X, 1).
+!at(X, 1) <- !step(west); !at(X, 1).

// The cooperative layer knows the other's goal, and where two can pass.
knowledge bound_for(_, _)[layer(cooperative)].
knowledge bay(_)[layer(cooperative)].
bay(2). bay(6). bay(10).

+errand(X) : .my_name(Me) <- .broadcast(tell, bound_for(Me, X)).
-errand(X) : .my_name(Me) <- .broadcast(untell, bound_for(Me, X)).

// Both work out the same joint plan: the one that is nearer to a bay behind it backs in, and the other drives past.
behaviour give_way(Other)[layer(cooperative)]
    : .escalated(plan, _) & at(X, 1) & forklift(Other, OX) & bound_for(Other, Goal) & (Goal - OX) * (X - OX) > 0
    & retreat(X, OX, Mine, Bay) & .my_name(Me) & not (retreat(OX, X, Theirs, _) & [Theirs, Other] < [Mine, Me])
    <- !at(Bay, 1); !step(north);
       .wait(not bound_for(Other, Goal) | forklift(Other, Now) & (Now - Bay) * (X - OX) > 0).
behaviour hold_on[layer(cooperative)] : .escalated(plan, _) <- wait.

// The nearest bay for a forklift at `X` that backs away from one at `From`.
retreat(X, From, Steps, Bay) :- .min([math.abs(B - X), B], bay(B) & (B - X) * (X - From) >= 0, [Steps, Bay]).
