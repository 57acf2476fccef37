// A suspended intention takes no step until it is resumed.
!go.
+!go <- !!count; .wait(20); .suspend(count); .wait(150); .suspended(count, _); .print(held); .resume(count).
+!count <- .print(one); .wait(80); .print(two).

//> one
//> held
//> two
