// A newcomer worth more takes over, and the first skill then goes on without its start.
at(0).
skill trip[start(at(0)), objective(at(3)), value(10)] <- step.
skill answer[start(ringing), objective(not ringing), value(50)] <- pick_up.
+!step : at(Place) <- .print(Place); -+at(Place + 1).
+at(2) <- +ringing.
+!pick_up <- .print(hello); -ringing.
//> 0
//> 1
//> hello
//> 2
