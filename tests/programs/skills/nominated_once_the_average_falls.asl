// The reward ends at tick 100. The average of 10 then takes 7 ticks to fall below 5, with no belief changing.
tick(Tick) :- .nano_time(Now) & Tick = Now div 100000000.
fed.
concept content[reward(10)] : fed.
skill forage[start(not fed), objective(found), value(50)] <- search.
+!search <- ?tick(Tick); .print(Tick); +found.
!starve.
+!starve <- .wait(9950); -fed.
//> 106
