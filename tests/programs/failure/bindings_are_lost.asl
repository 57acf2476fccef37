// The bindings of a failed plan reach neither its handler nor its caller.
!go.
+!go <- !find(X); .eval(T, .ground(X)); .print(T); !mend(Y); .print(Y).
+!find(X) <- X = 1; .fail.
-!find(X) <- .eval(T, .ground(X)); .print(T).
+!mend(_) <- .fail.
-!mend(spare).

//> false
//> false
//> spare
