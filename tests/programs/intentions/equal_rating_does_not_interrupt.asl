// Not even if its rule comes first.
intention answered[rating(1)] : ringing.
intention read[rating(1)].
+!read <- .wait(500); .print(finished); +read.
+!answered <- .print(hello); +answered.
!ring.
+!ring <- .wait(200); +ringing.
//> finished
//> hello
