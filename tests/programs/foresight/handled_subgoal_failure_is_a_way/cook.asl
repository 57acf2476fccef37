mind foresight(one).
!dine.
+!dine <- !heat; .print(served).
+!heat <- fry.
-!heat <- .print("no gas").
