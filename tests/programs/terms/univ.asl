// `=..` takes a literal apart and builds one.
!go.
+!go <- cup(1, tea)[hot] =.. L; .print(L); T =.. [pot, [2], [cold]]; .print(T);
    shop::U =.. [shop, pot, [3], []]; .print(U); ~wet(a) =.. [F, Args, _]; .print(F, Args).

//> [default,cup,[1,tea],[hot]]
//> pot(2)[cold]
//> pot(3)
//> ~wet[a]
