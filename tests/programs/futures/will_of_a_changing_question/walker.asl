!ask.
+!ask : .nano_time(Now) & .will(bus(Now)) <- .print(bus).
+!ask <- .print("no bus").
