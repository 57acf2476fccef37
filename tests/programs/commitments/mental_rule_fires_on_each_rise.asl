capability bark.
commit bark : visitor.
!day.
+!day <- .wait(200); +visitor; .wait(300); -visitor; .wait(300); +visitor.
+!bark <- .now(T); .print(T).

//> 2
//> 8
