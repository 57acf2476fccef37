// `select__option` sees each solution of a context, with or without `all_unifs`.
key(1). key(2). key(3).
select__option(_, _, _, Bindings) :- not .member(map(_, 1), Bindings).
!all. !first.
@[all_unifs] +!all : key(K) <- .print(all, K).
+!first : key(K) <- .print(first, K).
+!first <- .print(none).

//> all2
//> first2
