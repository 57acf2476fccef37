// A requirement that something be absent is repaired too.
mind skills[nominate([enter])].
blocked(box). blocked(chair).
skill enter[objective(inside)] : not blocked(_) <- go.
skill shift(Thing)[start(blocked(Thing)), objective(not blocked(Thing))] <- push(Thing).
+!push(Thing) <- .print(push); -blocked(Thing).
+!go <- .print(go); +inside.
//> push
//> push
//> go
