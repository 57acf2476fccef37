// `~b` is a belief of its own, with its own events, and differs from `not b`.
~safe(ice).
!go.
+!go <- if (~safe(ice) & not safe(ice) & not ~safe(road)) { .print(distinct) };
    +safe(ice); .print(.count(~safe(_)), .count(safe(_))); -~safe(_); !~stay; ~X = ~calm; .print(X).
+~safe(X) <- .print("unsafe ", X).
-~safe(X) <- .print("no longer unsafe ", X).
+!stay <- .print(never).
+!~stay <- .print(leaving).

//> unsafe ice
//> distinct
//> 11
//> no longer unsafe ice
//> leaving
//> calm
