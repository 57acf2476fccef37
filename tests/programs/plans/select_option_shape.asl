// `select__option` is given the trigger and each option's bindings.
select__option({ +!travel(_)[source(self)] }, _, _, Bindings) :- .member(map(_, bus), Bindings).
select__option({ +!go[source(self)] }, _, _, _).
has(car).
!go.
+!go <- !travel(3).
+!travel(_) : has(V) <- .print(V).
+!travel(_) : V = bus <- .print(V).

//> bus
