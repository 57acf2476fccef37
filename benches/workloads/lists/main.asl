// Sorts, reverses and joins short lists, by rules and by built-ins.
insert(X, [], [X]).
insert(X, [Y|T], [X,Y|T]) :- X <= Y.
insert(X, [Y|T], [Y|R]) :- X > Y & insert(X, T, R).
sorted([], []).
sorted([H|T], S) :- sorted(T, R) & insert(H, R, S).

!round(2000, 0).

+!round(0, Sum) <- .print("sum ", Sum); .stopMAS.
+!round(N, Sum)
   <- .findall((I * N) mod 37, .range(I, 1, 30), Items);
      ?sorted(Items, Mine);
      .sort(Items, Theirs);
      Mine == Theirs;
      .reverse(Mine, Falling);
      .concat(Falling, Items, Both);
      .nth(3, Both, Picked);
      !round(N - 1, Sum + Picked + .length(Both)).
