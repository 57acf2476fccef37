mind deduction([sit, fetch]).
~do(_).
+!sit <- .print(sit); .stopMAS.
+!fetch <- .print(fetch); .stopMAS.
