// `.drop_desire` drops every matching goal and no other.
!go.
+!go <- !!ring(a, 1); !!ring(b, 2); !!ring(a, 3); .wait(20); .drop_desire(ring(a, _));
    .findall(N, .desire(ring(_, N)), L); .print(L).
+!ring(_, N) <- .wait(100); .print(N).

//> [2]
//> 2
