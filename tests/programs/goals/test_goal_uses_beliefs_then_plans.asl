// A test goal tries the beliefs first, and a `+?` plan only if they give no answer.
price(tea, 2).
!go.
+!go <- ?price(tea, A); ?price(jam, B); .print(A, " ", B); ?(price(X, P) & P > 1); .print(X).
+?price(Item, 9) <- .print("looking up ", Item).

//> looking up jam
//> 2 9
//> tea
