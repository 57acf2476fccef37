// Both starts are false after the first step, and the skill and its subskill go on.
at(0).
skill trip[start(at(0)), objective(at(3))] <- leg.
skill leg[start(at(0)), objective(at(3))] <- step.
+!step : at(Place) <- .print(Place); -+at(Place + 1).
//> 0
//> 1
//> 2
