// The skill pauses while its requirement is false, and then goes on without its start.
at(0). light.
skill trip[start(at(0)), objective(at(3))] : light <- step.
+!step : at(Place) <- .print(Place); -+at(Place + 1).
+at(1) <- -light; .wait(1000); .print(dawn); +light.
//> 0
//> dawn
//> 1
//> 2
