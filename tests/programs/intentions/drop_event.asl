// A goal with no plan yet is desired but not intended, and `.drop_event` removes it.
!go.
@[atomic] +!go <- !!ring(1); !!ring(2); .eval(D, .desire(ring(1))); .eval(I, .intend(ring(1))); .print(D, " ", I);
    .drop_event(ring(1)).
+!ring(N) <- .print(N).

//> true false
//> 2
