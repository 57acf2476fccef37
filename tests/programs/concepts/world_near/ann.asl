!main.
+!main <- lure(2); lure(1); lure(5).
+near(Who) <- .print("hello, ", Who).
-near(Who) <- .print("bye, ", Who).
