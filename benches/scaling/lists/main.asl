param size(1500).
!start.

+!start : size(N) <- !order(N); !combine(N); !walk(N); !slice(N); .print(done).

numbers(N, L) :- .findall((I * 7919) mod N, .range(I, 1, N), L).

+!order(N) : numbers(N, L) <- .shuffle(L, S); .sort(S, T); .reverse(T, R); .min(R, _); .max(R, _); _ = math.median(L).
+!combine(N) : numbers(N, L) <- .concat(L, L, Both); .union(L, Both, U); .intersection(L, U, I); .difference(L, I, []).
+!walk(N) : numbers(N, L) <- for (.member(X, L)) { X < N }; .count(.nth(_, L, _), N); !drain(L).
+!slice(N) : numbers(N, L)
   <- .delete(0, N div 2, L, Back); .suffix(Back, L); .sublist(Back, L);
      .delete(N div 2, N, L, Front); .prefix(Front, L).

+!drain(L) : .empty(L).
+!drain([_|Rest]) <- !drain(Rest).
