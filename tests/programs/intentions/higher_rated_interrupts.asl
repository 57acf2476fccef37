// The interrupted plan starts again from its top.
intention read[rating(1)].
intention answered[rating(2)] : ringing.
+!read <- .print(opening); .wait(500); .print(finished); +read.
+!answered <- .print(hello); +answered.
!ring.
+!ring <- .wait(200); +ringing.
//> opening
//> hello
//> opening
//> finished
