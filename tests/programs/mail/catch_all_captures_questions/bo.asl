pet(cat).
+!G <- G =.. [Name, _, _]; .print(Name).
