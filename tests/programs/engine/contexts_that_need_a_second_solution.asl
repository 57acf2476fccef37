// Simple conditions are settled without the machine. Each of these starts simply, and then needs more, or must undo.
age(ann, 30). age(bob, 12). only(1). pair(1, 2). pair(3, 3). box(f(a)[k]).

!go.
+!go <- !child; !twins; !undone(1, Y); .print(Y); !denied; !boxed; !same(Z, 4); .print(Z).

+!child : age(Who, Age) & Age < 18 <- .print(Who).
+!twins : pair(X, X) <- .print(X).
+!undone(X, X) : X > 5.
+!undone(_, Y) : not .ground(Y) <- Y = free.
+!denied : not (only(X) & X > 1) & X = 7 & not (age(_, A) & A > 40) <- .print(X).
+!boxed : Wanted = f(a) & box(Wanted) <- .print(annotated).
+!same(X, X).

//> bob
//> 3
//> free
//> 7
//> annotated
//> 4
