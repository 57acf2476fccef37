mind lookahead([2]).
mind foresight(solve_p).
problem soaked : wet.
operator ford[value(5)] : not across(_) <- +across(ford).
operator bridge[value(1)] : not across(_) <- +across(bridge).
+across(How) <- .print("across by ", How).
