// A motive may be the escalation that the intention answers.
mind layers([a,b])[vertical].
behaviour push[layer(a)] : not open <- .fail.
intention open[layer(b), motive(.escalated(a,_))] : .escalated(a,_).
+!open <- .print(one); .wait(200); .print(two); +open.
//> one
//> two
