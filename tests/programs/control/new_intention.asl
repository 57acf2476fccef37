// `!!` does not wait for its goal, nor share its bindings.
!go.
+!go <- !!fill(X); .print(started); .wait(60); if (not .ground(X)) { .print(unbound) }.
+!fill(X) <- .wait(20); X = 1; .print(filled).

//> started
//> filled
//> unbound
