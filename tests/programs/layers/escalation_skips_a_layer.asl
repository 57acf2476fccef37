// A layer with no option passes the failure on, and an intention can take it up.
mind layers([low, middle, high])[vertical].
behaviour push[layer(low)] : not open <- .fail.
behaviour oil[layer(middle)] : rusty <- .print(oil).
intention open[layer(high)] : .escalated(low, push).
+!open <- .print(unlock); +open.
//> unlock
