// An action for which the agent has a plan is a goal.
thirsty.
behaviour drink(tea) : thirsty.
+!drink(What) <- -thirsty; .print(What).
//> tea
