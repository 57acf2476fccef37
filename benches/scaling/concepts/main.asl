param size(1200).
concept debtor(Who)[reward(-Sum)] : owes(Who, Sum) & not excused(Who).
concept debtors(N) : .count(debtor(_), N).
concept reached(Place) : link(0, Place) | reached(From) & link(From, Place).
!start.

+!start : size(N) <- !debts(N); !chain(N); .print(done).

+!debts(N)
   <- for (.range(I, 1, N)) { +owes(I, 5); .reward(_) }; ?debtors(N);
      for (.range(I, 1, N)) { +excused(I) }; ?debtors(0).
+!chain(N)
   <- for (.range(I, 1, N)) { +link(I - 1, I) }; ?reached(N);
      for (.range(I, N, 1, -1)) { -link(I - 1, I) }; .count(reached(_), 0).
