// Unification of partly known structures: the zebra puzzle, searched in full ten times.
in(X, [X|_]).
in(X, [_|T]) :- in(X, T).

left(A, B, [A, B|_]).
left(A, B, [_|T]) :- left(A, B, T).

beside(A, B, Street) :- left(A, B, Street).
beside(A, B, Street) :- left(B, A, Street).

// A house is h(Colour, Nation, Pet, Drink, Smoke).
owner(Who)
   :- S = [h(_, norwegian, _, _, _), _, h(_, _, _, milk, _), _, _]
    & in(h(red, english, _, _, _), S)
    & in(h(_, spanish, dog, _, _), S)
    & in(h(green, _, _, coffee, _), S)
    & in(h(_, ukrainian, _, tea, _), S)
    & left(h(ivory, _, _, _, _), h(green, _, _, _, _), S)
    & in(h(_, _, snails, _, old_gold), S)
    & in(h(yellow, _, _, _, kools), S)
    & beside(h(_, _, _, _, chesterfield), h(_, _, fox, _, _), S)
    & beside(h(_, _, _, _, kools), h(_, _, horse, _, _), S)
    & in(h(_, _, _, juice, lucky_strike), S)
    & in(h(_, japanese, _, _, parliament), S)
    & beside(h(_, norwegian, _, _, _), h(blue, _, _, _, _), S)
    & in(h(_, Who, zebra, _, _), S).

!start.
+!start <- .count(.range(_, 1, 10) & owner(japanese), N); .print("solutions ", N); .stopMAS.
