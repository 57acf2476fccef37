// With variables, `.truth` gives what is believed and what is disbelieved.
tall(bo). ~tall(cy). giant(di).
tall(X) :- giant(X).
!main.
+!main <- .setof([X, V], .truth(tall(X), V), L); .print(L).
//> [[bo,true],[cy,false],[di,true]]
