pet(cat). pet(dog)[source(cy)]. ~pet(eel).
loud(X) :- pet(X) & X \== cat.
+?age(40).
