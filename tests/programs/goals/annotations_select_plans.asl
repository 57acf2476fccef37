// A goal carries its annotations and `source(self)` to the plan's head.
!go.
+!go <- !post(card)[urgent]; !post(card); !post(box)[source(ann)].
+!post(X)[urgent] <- .print(urgent, X).
+!post(X)[source(S)] <- .print(S, X).

//> urgentcard
//> selfcard
//> annbox
