// A horizontal layer cuts short a later one that waits, whose plan then starts again.
mind layers([reflex, work]).
behaviour answer[layer(reflex)] : ringing <- .print(hello); -ringing.
intention written[layer(work)].
+!written <- .print(begin); .wait(500); .print(finish); +written.
!ring.
+!ring <- .wait(200); +ringing.
//> begin
//> hello
//> begin
//> finish
