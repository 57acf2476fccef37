mind foresight(solve_m)[goals([measure_out])].
!work.
+!work <- !measure_out(3); !measure_out(2).
+!measure_out(Wanted) : holds(big, Wanted) <- .print("measured ", Wanted).
+!measure_out(Wanted) : holds(Jug, _) <- fill(Jug); !measure_out(Wanted).
+!measure_out(Wanted) : holds(Jug, _) <- empty(Jug); !measure_out(Wanted).
+!measure_out(Wanted) : holds(From, _) & holds(To, _) & From \== To <- pour(From, To); !measure_out(Wanted).
-!measure_out(Wanted)[error(future_issue(_))] : holds(big, Big) & holds(small, Small)
   <- .print("no way to ", Wanted, " from ", Big, " and ", Small).
