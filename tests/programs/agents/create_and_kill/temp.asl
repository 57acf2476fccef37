!work.
+!work <- .print(hired); .wait(300); .print(never).
