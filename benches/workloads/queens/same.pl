% The clauses of queens.asl, for `swipl -O same.pl`.
:- initialization(main, main).

pick(X, [X|T], T).
pick(X, [H|T], [H|R]) :- pick(X, T, R).

safe(_, _, []).
safe(Q, D, [P|Ps]) :- Q =\= P + D, Q =\= P - D, E is D + 1, safe(Q, E, Ps).

place([], Qs, Qs).
place(Free, Placed, Qs) :- pick(Q, Free, Rest), safe(Q, 1, Placed), place(Rest, [Q|Placed], Qs).

main :-
    aggregate_all(count, place([1,2,3,4,5,6,7,8,9,10], [], _), N),
    format("[queens] solutions ~d~n", [N]).
