// Rules search a map for routes, and plans drive the best one, replanning at a closed road.
road(a, b, 4). road(a, c, 2). road(c, b, 1). road(b, d, 5). road(c, d, 8). road(d, e, 3). road(c, e, 14).
at(a).
link(X, Y, D) :- (road(X, Y, D) | road(Y, X, D)) & not closed(X, Y).
route(To, To, _, [], 0).
route(From, To, Seen, [Next | Rest], D) :- From \== To & link(From, Next, A) & not .member(Next, Seen)
    & route(Next, To, [Next | Seen], Rest, B) & D = A + B.
!reach(e).
+!reach(To) : at(To) <- .print("arrived").
+!reach(To) : at(Here) <- .findall(r(D, P), route(Here, To, [Here], P, D), All); .min(All, r(D, Path));
    .print(.length(All), " routes, best ", Path, " of ", D); !follow(Path); !reach(To).
-!reach(To)[blocked(X, Y)] <- .print("closed: ", X, "-", Y); +closed(X, Y); !reach(To).
+!follow([]).
+!follow([d | _]) : at(b) <- .fail(blocked(b, d)).
+!follow([Next | Rest]) <- -+at(Next); !follow(Rest).

//> 7 routes, best [c,b,d,e] of 11
//> closed: b-d
//> 4 routes, best [c,d,e] of 12
//> arrived
