// `=..` and unification take a plan apart, and `=..` builds one.
!go.
@brew +!brew(X) : hot <- .print(X); +made.
+!go <- .plan_label(P, brew); P = { @_ +!brew(tea) : C <- B }; .print(C); .print(B); B = { First; Rest }; .print(First, " / ", Rest);
    Q =.. [pour, { +!pour }, true, { .print(poured) }]; .add_plan(Q); !pour.

//> hot
//> .print(tea); +made
//> .print(tea) / +made
//> poured
