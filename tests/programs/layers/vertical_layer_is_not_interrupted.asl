// Control comes back down only when the upper layer has finished.
mind layers([reflex, work])[vertical].
behaviour answer[layer(reflex)] : ringing <- .print(hello); -ringing.
intention written[layer(work)].
+!written <- .print(begin); .wait(500); .print(finish); +written.
!ring.
+!ring <- .wait(200); +ringing.
//> begin
//> finish
//> hello
