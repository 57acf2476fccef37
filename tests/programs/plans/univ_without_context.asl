// A plan without a context comes apart with `true` as its context.
!go.
@nap +!rest <- .wait(1).
+!go <- .plan_label(P, nap); P =.. [_, T, C, _]; .print(T, " ", C).

//> +!rest true
