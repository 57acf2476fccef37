// An instance that comes or goes raises an event; one that keeps another support does not.
concept wet(X) : rain(X) | hose(X).
!main.
+!main <- +rain(lawn); .wait(1); +hose(lawn); -rain(lawn); .wait(1); .print(still); -hose(lawn).
+wet(X)[source(S)] <- .print(wet(X), " from ", S).
-wet(X) <- .print(dry(X)).
//> wet(lawn) from concept
//> still
//> dry(lawn)
