// A goal with no applicable plan is a failure like any other.
mind layers([low, high])[vertical].
intention open[layer(low)].
+!open : key <- .print(in); +open.
behaviour ask[layer(high)] : .escalated(low, open) <- .print(ask); +key.
//> ask
//> in
