// A variable that the condition leaves unbound stays so.
intention at(X).
+!at(X) <- if (.ground(X)) { .print(X) } else { .print(unbound) }; +at(home).
//> unbound
