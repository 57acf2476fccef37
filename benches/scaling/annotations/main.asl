param size(4000).
!start.

+!start : size(N) <- !notes(N); !sources(N); .print(done).

+!notes(N)
   <- for (.range(I, 1, N)) { +cup[note(I)] };
      for (.range(I, 1, N)) { ?cup[note(I)] };
      .count(cup[note(_)], N).
+!sources(N)
   <- for (.range(I, 1, N)) { +rain[source(witness(I))] };
      .count(rain[source(_)], N);
      for (.range(I, 1, N)) { -rain[source(witness(I))] };
      .count(rain, 0).
