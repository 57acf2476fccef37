!main.
+!main <- .print(wrong).
