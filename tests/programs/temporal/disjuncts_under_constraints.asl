// The leftmost that the constraints allow, even if they rule it out only by way of another rule.
temporal thirst : start <- tea | coffee | water.
temporal brew : tea <- boil.
temporal no_power <- not boil.
temporal no_beans : not beans <- not coffee.
+P[source(temporal)] <- .print(P).

//> water
