// Annotations: forty witnesses each back twenty claims, and their reports are weighed and withdrawn.
witness(I, Name) :- .range(I, 1, 40) & .concat("w", I, Text) & .term2string(Name, Text).
!start.

+!start <- for (witness(I, W)) { +trust(W, I mod 5) }; !hearing(100, 0).

+!hearing(0, Total) <- .print("support ", Total); .stopMAS.
+!hearing(Day, Total)
   <- for (.range(C, 1, 20) & trust(W, T)) { +claim(C)[source(W), said(W, (Day + C + T) mod 10)] };
      .findall(T * Degree, claim(_)[said(W, Degree)] & trust(W, T), Weights);
      for (.range(C, 1, 20) & trust(W, 0)) { -claim(C)[source(W)] };
      .count(claim(_)[source(_)], Left);
      .abolish(claim(_));
      !hearing(Day - 1, Total + math.sum(Weights) + Left).
