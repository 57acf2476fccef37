!main.
+!main : me(Kind, Age) <- .print(Kind, " ", Age).
