// `~` may stand in a head, and is another predicate than the one it negates.
bird(tweety). bird(pingu).
concept ~flies(X) : penguin(X).
concept flies(X) : bird(X) & not ~flies(X).
!main.
+!main <- .wait(1); +penguin(pingu).
-flies(X) <- .print(grounded(X)).
+~flies(X) <- .print(~flies(X)).
//> grounded(pingu)
//> ~flies(pingu)
