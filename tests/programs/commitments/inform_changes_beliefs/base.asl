capability review.
commit do(8, review).
+open[source(Who)] <- .now(T); .print(T, " open, says ", Who).
+~open : not open <- .now(T); .print(T, " shut").
+!review
   <- .findall(T, .range(T, 0, 6) & believes(T, open), Open);
      .findall(T, .range(T, 0, 6) & believes(T, ~open), Shut);
      .print(Open, " ", Shut).
