// The best skill leads to a problem, so the action of the next is taken.
mind foresight(solve_f).
problem ill : ate(toadstool).
skill gather[objective(fed), value(50)] <- pick.
skill shop[objective(fed), value(10)] <- buy.
+!pick : near <- .print(toadstool); +ate(toadstool); +fed.
+!pick <- .print(forest); +near.
+!buy <- .print(bread); +fed.
//> forest
//> bread
