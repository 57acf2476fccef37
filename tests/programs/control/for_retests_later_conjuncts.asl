// `for` tests the later parts of its condition afresh on each pass.
egg(1). egg(2). egg(3). hungry.
!go.
+!go <- for (egg(X) & hungry) { .print(X); -hungry }.

//> 1
