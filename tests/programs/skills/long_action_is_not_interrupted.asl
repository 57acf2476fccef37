// The next cycle waits for an action that lasts several ticks, and the reward of those ticks still counts.
tick(Tick) :- .nano_time(Now) & Tick = Now div 100000000.
count(0).
concept alive[reward(1)] : true.
skill dig[objective(count(2))] <- shovel.
+!shovel : count(Count) <- ?tick(Tick); .print(Tick); .wait(300); -+count(Count + 1).
//> 0
//> 3
//= idle 6 long_action_is_not_interrupted.reward=7
