// Outcomes are valued by expectation, each with its own best sequel. What is left of 1 changes nothing.
mind lookahead([3, 3]).
operator bet[chance(0.25)] : fresh <- -fresh; +won.
operator bet[chance(0.5), value(-4)] : fresh <- -fresh.
operator keep[value(2)] : fresh <- -fresh.
operator collect[value(40)] : won <- -won.
fresh.
+!bet <- .findall([A, R], .option(_, A, R), L); .print(L); -fresh.
// bet: 0.25 * 40 + 0.5 * -4 + 0.25 * 2 = 8.5
//> [[bet,0],[keep,6.5]]
