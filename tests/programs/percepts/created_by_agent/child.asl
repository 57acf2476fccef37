!main.
+!main : sun & kind(Kind) <- .print(Kind).
