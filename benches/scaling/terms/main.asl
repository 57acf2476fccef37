param size(5000).
!start.

+!start : size(N) <- !inspect(N); !reckon(N); !large(N); .print(done).

+!inspect(N)
   <- for (.range(I, 1, N)) {
         T =.. [cup, [I, _], [hot]]; .literal(T); .eval(false, .ground(T)); .type(T, structure);
         .add_annot(T, full, A); .add_nested_source(A, ann, B); .remove_source_annot(B, C); .copy_term(C, _)
      }.
+!reckon(N)
   <- for (.range(I, 1, N)) {
         .random(R); .random([a, b, c], _); .time(_, _, _); .date(_, _, _); math.sqrt(I) + math.sin(R) > 0
      }.
+!large(N)
   <- .findall(cup(I, _), .range(I, 1, N), Cups); .copy_term(Cups, Copy); Copy = Cups;
      .add_annot(Cups, hot, Hot); Tray =.. [tray, Hot, []]; .eval(false, .ground(Tray)).
