// It does nothing while its objective holds, and acts again when that is lost.
tick(Tick) :- .nano_time(Now) & Tick = Now div 100000000.
skill keep_warm[objective(warm)] <- stoke.
+!stoke <- ?tick(Tick); .print("stoke at ", Tick); +warm.
!night.
+!night <- .wait(1050); .nominated(Skill); .print(Skill); -warm.
//> stoke at 0
//> keep_warm
//> stoke at 11
