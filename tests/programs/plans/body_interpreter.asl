// A plan can take a body apart and run it step by step.
!go.
+!go <- !trace({ .print(one); +done; !last }).
+!trace({}).
+!trace({ Step; Rest }) <- .print("next: ", Step); Step; !trace(Rest).
+!last : done <- .print(two).

//> next: .print(one)
//> one
//> next: +done
//> next: !last
//> two
