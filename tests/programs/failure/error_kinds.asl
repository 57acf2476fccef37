// The `error` annotation tells the kinds of failure apart.
!go.
+!go <- for (.range(N, 1, 6)) { !try(N) }.
+!try(1) <- !nowhere.
+!try(2) <- !picky.
+!try(3) <- 1 > 2.
+!try(4) <- .member(a, []).
+!try(5) <- ?absent.
+!try(6) <- .fail(error(mine)).
+!picky : false.
-!try(N)[error(E)] <- .print(N, " ", E).

//> 1 no_relevant
//> 2 no_applicable
//> 3 constraint_failed
//> 4 ia_failed
//> 5 test_goal_failed
//> 6 internal_action
