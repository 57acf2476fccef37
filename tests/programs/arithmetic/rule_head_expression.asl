// An expression in a rule's head gives a value, and also works as a test.
age(6).
next_age(A + 1) :- age(A).
!go.
+!go <- ?next_age(N); .eval(Yes, next_age(7)); .eval(No, next_age(8)); .print(N, " ", Yes, " ", No).

//> 7 true false
